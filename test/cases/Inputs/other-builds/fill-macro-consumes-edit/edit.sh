sed -i -e 's/^#define TAKE.*/#define TAKE(cell) atomicExch(\&(cell), 0)/' main.cu
