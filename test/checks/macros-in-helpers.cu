// The code that a fix adds must compile under whatever macros the file has.
// RUN: %{check} regfix-dynamic-index,regfix-trig-slow-path
// RUN: %{check} regfix-shared-local
// The same holds for a macro from the command line.
// RUN: cp %{table} %t.cu && cuda-regfix %t.cu --fix --no-measure --checks=-*,regfix-dynamic-index -- -DN=4 -Delement=7
// RUN: grep select_at %t.cu && nvcc -DN=4 -Delement=7 -c %t.cu -o %t.o
#define N 4
#define M 3
#define T 2
#define Length 6
#define Length_ 7
#define k 1.38e-23
#define items (N * M)
#define angle 0.5f
#define row 1
#define stride 2
// FIXED: {{int Length__,|size_t stride_ =}}

__device__ float first(const float *from, int i) { return from[i]; }
__global__ void __launch_bounds__(64) chains(float *v, int i, int j) {
  float a[N] = {};
  // WHY: note: fix (unmeasured)
  float m[T][M] = {};
  a[i] = m[i][j];
  m[j][i] += a[j];
  *v = first(a, j) + m[0][i] + sinf(*v);
}
