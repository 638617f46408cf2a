// RUN: %{check} regfix-local-table
enum { Short = 28 };

__device__ int days(int month) {
  int length[4];
  length[0] = 31;;
  length[1] = Short; // in most years
  length[2] = 30 + 1; length[3] = -1;
  return length[month];
}
// FIXED:      {{^}}  static const int length[4] = {{[{]$}}
// FIXED-NEXT: {{^}}    31,{{$}}
// FIXED-NEXT: {{^}}    Short, // in most years
// FIXED-NEXT: {{^}}    30 + 1, -1};
// FIXED-NEXT: {{^}}  return length[month];

__host__ __device__ float converted(int i) {
  float weight[2]; weight[0] = 1.0 / 3; weight[1] = 2;
  // FIXED: static const float weight[2] = { 1.0 / 3, 2};
  bool is_edge[2]; is_edge[0] = 1; is_edge[1] = false;
  // FIXED: static const bool is_edge[2] = { 1, false};
  return is_edge[i] ? weight[i] : 0;
}

// What must not fire.
// FIXED-NOT: static

__device__ int narrowed(int i) {
  unsigned char mask[2]; mask[0] = 1; mask[1] = -1;
  // WHY: no fix: a value may not be allowed in a list
  return mask[i];
}

__device__ int truncated(int i) {
  int steps[2]; steps[0] = 1; steps[1] = 2.5;
  // WHY: no fix: a value may not be allowed in a list
  return steps[i];
}

__device__ int optional_value(int i) {
  int steps[2];
  // WHY: no fix:
  steps[0] = 1;
#ifndef COARSE
  steps[1] = 2;
#endif
  return steps[i];
}

__device__ int written_in_skipped_code(int i) {
  int steps[2]; steps[0] = 1; steps[1] = 2;
  // WHY: no fix: 'steps' also stands at
#ifdef COARSE
  steps[1] = 4;
#endif
  return steps[i];
}

// WHY-NOT: warning
__device__ int written_again(int i) {
  int steps[2]; steps[0] = 1; steps[1] = 2;
  steps[i] += 1;
  return steps[1 - i];
}

__device__ int out_of_order(int i) {
  int steps[2]; steps[1] = 1; steps[0] = 2;
  return steps[i];
}

__device__ int computed(int i) {
  int steps[2]; steps[0] = 1; steps[1] = i;
  return steps[i];
}

__device__ int conditional(int i) {
  int steps[2]; steps[0] = 1;
  if (i) steps[1] = 2;
  return steps[i];
}
