sed -i 's/kMax = 2/kMax = 4/' main.cu
