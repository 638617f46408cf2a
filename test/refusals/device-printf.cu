// RUN: %{why} regfix-device-printf
// RUN: %{propose} %s --checks=-*,regfix-device-printf -- -DDEVICE_DEBUG | FileCheck %s --check-prefix=DEFINED
// RUN: %{propose} %s --config='{Checks: "-*,regfix-device-printf", CheckOptions: {regfix-device-printf.DebugMacro: "A || B"}}' -- \
// RUN:   | FileCheck %s --check-prefix=OPTION
#include <cstdio>
#define LOG(x) printf("%d\n", x)

__device__ void leftover(int x) {
  printf("%d\n", x);
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): print only when DEVICE_DEBUG is defined
  // DEFINED: :[[@LINE-2]]:{{.*}} no fix: DEVICE_DEBUG is defined in this build
  // OPTION: :[[@LINE-3]]:{{.*}} no fix: the option DebugMacro is not a name
}

__device__ void stops(int x) {
  if (x < 0) { printf("%d\n", x); __trap(); }
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is an error report: the thread stops or returns after it
}

__device__ void alarms(int x) {
  printf("invalid index %d\n", x);
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is an error report, to judge by its text
}

__device__ void dump_cell(int x) {
  printf("%d\n", x);
  // WHY: :[[@LINE-1]]:{{.*}} no fix: printing is what 'dump_cell' is for
}

__device__ int result(int x) {
  return printf("%d\n", x);
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its result is used
}

__device__ void side_effects(int *x) {
  printf("%d\n", ++*x);
  // WHY: :[[@LINE-1]]:{{.*}} no fix: an argument has side effects
}

__host__ __device__ void both_sides(int x) {
  printf("%d\n", x);
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'both_sides' prints on the host too
}

__device__ void in_a_macro(int x) {
  LOG(x);
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is spelled in a macro
}

__device__ void split(int x) {
#ifdef HEX
  printf("%x\n",
#else
  printf("%d\n",
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the expression on line [[@LINE-1]] goes on under an #if
#endif
         x);
}
