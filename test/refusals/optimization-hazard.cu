// A hazard stops the fixes of other checks, though its own check is off.
// RUN: %{why} regfix-local-table

// The layout of the whole frame decides what these two read.
__global__ void past_the_end(const int *in, int *out, int first) {
  const int table[4] = {1, 2, 4, 8};
  // WHY: no fix: index 4 is past the end of 'table', which has 4 elements (optimization-hazard.cu:[[@LINE+1]])
  for (int i = first; i <= 4; ++i) *out += table[i];
}

__device__ __noinline__ void copy(int4 *to, const int4 *from) { *to = *from; }
__global__ void misaligned(const int4 *in, int *out, int n) {
  const int table[4] = {1, 2, 4, 8};
  char bytes[16];
  // WHY: no fix: 'bytes' is used as 'int4'
  copy((int4 *)bytes, in);
  *out = table[bytes[n]];
}

// A race does not depend on the frame.
__global__ void races(int *out) {
  __shared__ int part[33];
  // WHY: :[[@LINE+1]]:{{.*}} fix (unmeasured): make it 'static const'
  const int table[4] = {1, 2, 4, 8};
  part[threadIdx.x] = table[*out];
  *out = part[threadIdx.x + 1];
}

__global__ void races_on_the_same_line(int *out) {
  // WHY: no fix: a lane reads from 'part'
  __shared__ int part[33]; const int table[4] = {1, 2, 4, 8};
  part[threadIdx.x] = table[*out];
  *out = part[threadIdx.x + 1];
}
