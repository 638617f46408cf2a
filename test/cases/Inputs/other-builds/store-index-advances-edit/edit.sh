sed -i 's/return r.at\[0\] & 15/return *r.at++ \& 15/' main.cu
