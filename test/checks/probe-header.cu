// share/replay/Probes.cuh compiles in each kind of build, and leaves host code
// as it was.
// DEFINE: %{compile} = nvcc %{sm90} -Werror all-warnings -include %{source}/share/replay/Probes.cuh %s
// RUN: %{compile} -std=c++11 -G -rdc=true -o %t && %t
// RUN: %{compile} -std=c++20 -c -o %t.o

struct Counted {
  __host__ __device__ Counted() : count(7) {}
  int count;
};
enum class Side { Left, Right };

__host__ __device__ int probed(int i, int j) {
  int m[2][3]; regfix_fill(m, 0);
  volatile float2 v; regfix_fill(v, 1); regfix_fill_members(v, 8, "\x0\x0\x7A\x44");
  Counted counted; regfix_fill(counted, 1);
  Counted some[2]; regfix_fill_part(some, 4, 0, "\x1\x0\x0\x0");
  Side side; regfix_fill(side, 1);
  int *unset; regfix_fill(unset, 1);
  char letter; regfix_fill(letter, 2); regfix_fill(side, 2);
  double real = regfix_pattern(1);
  alignas(8) int pair[2] = {1, 2};
  int (*rows)[3] = m;
  regfix_array(1, false, m)[i][j] = regfix_then_sync((regfix_sync(), counted.count));
  regfix_within(4, true, m, rows[1][1]) += regfix_within(5, true, pair, pair[1]);
  return regfix_elements(2, true, 2, rows)[1][1] + regfix_aligned(3, (int2 *)pair)->y + int(real);
}

__global__ void kernel(int *out) { *out = probed(out[0], out[1]); }

int main() { return probed(0, 4) != 1011; }
