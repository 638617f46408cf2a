// A record has one tag, or a short list that relies on the record's test for self-assignment.
#include "util.h"
struct TagList {
  int count, items[3];
  TagList() = default;
  __device__ TagList(int first) : count(1), items{first} {}
  __device__ TagList &operator=(const TagList &o) {
    count = 0;
    for (int k = 0; k < o.count; ++k) items[count++] = o.items[k];
    return *this;
  }
  __device__ operator int() const { return count ? items[0] : -1; }
};
#ifdef MANY_TAGS
typedef TagList tags_t;
#else
typedef int tags_t;
#endif
struct Record {
  tags_t tags;
  int cost, depth, extra[10];
  __device__ Record &operator=(const Record &o) {
    if (this == &o) return *this;
    tags = o.tags;
    cost = o.cost;
    depth = o.depth;
    for (int k = 0; k < 10; ++k) extra[k] = o.extra[k];
    return *this;
  }
};
static __device__ void keep_cheaper(Record &result, const Record &a, const Record &b) {
  if (a.cost <= b.cost) result = a;
  else result = b;
}
__global__ void fill(const int *in, Record *all) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  all[t].tags = in[t], all[t].cost = in[t + 7], all[t].depth = t;
}
__global__ void run(const Record *all, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Record best = {t, 400, 0};
  for (int k = 0; k < n; ++k) keep_cheaper(best, best, all[t + k]);
  out[t] = best.tags + 3 * best.cost + best.depth;
  for (int k = 0; k < 10; ++k) out[t] += best.extra[k];
}

int main(int argc, char **) {
  Record *all = device_zeros<Record>(2048);
  int *out = device_zeros<int>(1024);
  fill<<<16, 128>>>(device_input<int>(4096), all);
  run<<<8, 128>>>(all, out, 3 + argc);
  return report(out, 1024);
}
