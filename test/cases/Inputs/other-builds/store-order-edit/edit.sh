sed -i -e 's/return s.at\[1\] % 6/return *s.at++ % 6/' -e 's/return s.at\[0\]/return *s.at++/' main.cu
