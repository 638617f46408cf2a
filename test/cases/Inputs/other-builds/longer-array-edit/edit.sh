sed -i 's/kTaps = 8/kTaps = 12/' main.cu
