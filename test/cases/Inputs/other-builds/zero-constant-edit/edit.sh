sed -i 's/kEmpty = 0/kEmpty = -1/' main.cu
