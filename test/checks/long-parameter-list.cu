// RUN: %{check} regfix-long-parameter-list --config='{CheckOptions: {regfix-long-parameter-list.Threshold: 3}}'
namespace physics {
__device__ float drag(float, float, const float *, int);
// FIXED: struct DragArgs {
// FIXED-NEXT: float mass;
// FIXED-NEXT: float speed;
// FIXED-NEXT: const float * area;
// FIXED-NEXT: };
// FIXED: float drag(const DragArgs &args2, int);
__device__ float drag(float mass, float speed, const float *area, int steps) {
  float args = 0;
  while (steps--) args += mass * speed * area[steps];
  // FIXED: args += args2.mass * args2.speed * args2.area[steps];
  return args;
}
} // namespace physics

__global__ void launch(float *v, double wide) {
  *v = physics::drag(wide, 2, v, 3);
  // FIXED: physics::drag(physics::DragArgs{static_cast<decltype(physics::DragArgs::{{.*}})>(wide), 2, v}, 3);
}

struct Cell {
  // FIXED: struct MixArgs {
  // FIXED: struct Cell {
  template <class T> __device__ T mix(int a, T weight, int b, int c) const {
    // FIXED: T mix(const MixArgs &args, T weight) const
    return weight * (a + b + c);
  }
};
__global__ void members(float *v) { *v = Cell().mix(1, *v, 2, 3) + Cell().mix(4, 5, 6, 7); }
// FIXED: mix(MixArgs{1, 2, 3}, *v) + Cell().mix(MixArgs{4, 6, 7}, 5)

__device__ int leaf(const int *a, const int *b, const int *c, int i) { return a[i] + b[i] + c[i]; }
__global__ void chain(int *out, const int *a, const int *b, const int *c) {
  // FIXED: chain(int *out, const __grid_constant__ LeafArgs args)
  *out = leaf(a, b, c, threadIdx.x) + *a;
  // FIXED: *out = leaf(args, threadIdx.x) + *args.a;
}
void host(int *p) { chain<<<1, 1>>>(p, p + 1, p + 2, p + 3); }
// FIXED: chain<<<1, 1>>>(p, LeafArgs{p + 1, p + 2, p + 3});

__device__ int low(int a, int b, int c, int d) { return a + b + c + d; }
__device__ int high(int e, int f, int g, int h) { return e * f * g * h; }
__device__ int both(int a, int b, int c, int d, int e, int f, int g, int h) {
  return low(a, b, c, d) + high(e, f, g, h);
  // FIXED: return low(args) + high(
}

// A default stays a parameter, and an overload of another length stays apart.
__device__ int scale(int a, int b, int c, int d, int by = 2) { return (a + b + c + d) * by; }
// FIXED: int scale(const Scale5Args &args, int by = 2)
__device__ int scale(int a) { return scale(a, 1, 2, 3) + scale(a, 1, 2, 3, 4); }
// FIXED: int scale(int a) { return scale(Scale5Args{a, 1, 2, 3}) + scale(Scale5Args{a, 1, 2, 3}, 4); }

// What must not fire.
// FIXED-LABEL: int hidden(int a
// FIXED-NOT: Args

__device__ int hidden(int a, int b, int c, int d) { return a + b + c + d; }
// WHY: no fix: 'hidden' also stands at
#ifdef OTHER_BUILD
__global__ void other(int *v) { *v = hidden(1, 2, 3, 4); }
#endif

__device__ void outputs(int &a, int &b, int &c, int d) { a = b = c = d; }
// WHY: no fix: too few of its parameters are plain values
