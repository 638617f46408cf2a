// A declaration that goes leaves no blank line too many.
// RUN: rm -rf %t && mkdir %t && echo 'DisableFormat: true' > %t/.clang-format
// RUN: grep -v '^//' %s > %t/input.cu
// RUN: cuda-regfix %t/input.cu --fix --no-measure --checks=-*,regfix-variable-scope -- %{sm90}
// RUN: FileCheck %s < %t/input.cu
__global__ void below_brace(int *v) {
  int i;

  for (i = 0; i < 4; ++i) v[i] = 0;
}
// CHECK:      below_brace
// CHECK-NEXT: for (int i = 0;

__global__ void between_blanks(int *v) {
  *v = 1;

  int j;

  for (j = 1; j < 4; ++j) v[j] = 0;
}
// CHECK:       *v = 1;
// CHECK-EMPTY:
// CHECK-NEXT:  for (int j = 1;

__global__ void below_statement(int *v) {
  *v = 2;
  int k;

  for (k = 1; k < 4; ++k) v[k] = 0;
}
// CHECK:       *v = 2;
// CHECK-EMPTY:
// CHECK-NEXT:  for (int k = 1;
