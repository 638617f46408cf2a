struct Table { int size; };
struct Cursor {
  __device__ Cursor() : table(Table()) {}
  const Table &table;
};
__global__ void k(int *out) { Cursor unused; *out = 1; }
