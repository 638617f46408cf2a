sed -i 's/HALO = 2/HALO = 1/' main.cu
