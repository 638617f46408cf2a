sed -i 's/typedef float real/typedef double real/' main.cu
