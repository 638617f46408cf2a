sed -i -e 's/int window\[16\];/int *window = scratch + t * 16;/' main.cu
