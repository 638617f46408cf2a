sed -i 's/kPlane = 0/kPlane = 1/' main.cu
