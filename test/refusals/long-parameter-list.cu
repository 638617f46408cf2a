// RUN: %{why} regfix-long-parameter-list
struct Pair { int x, y; };
struct Grid { enum Axis { X, Y }; };

template <class... T> __device__ int packed(int a, int b, int c, T... rest) { return a + b + c; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'packed' has a parameter pack
__device__ int unpacked() { return packed(1, 2, 3, 4, 5, 6, 7); }

__device__ int defaults(int a, int b, int c = 0, int d = 0, int e = 0, int f = 0, int g = 0) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: too few of its parameters are plain values that it only reads

// Overloads that a call could go over to.
__device__ int as_long(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'as_long' is overloaded
__device__ int as_long(float, int, int, int, int, int, int);

struct Anything { template <class T> __device__ Anything(T) {} };
__device__ int converts(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'converts' is overloaded
__device__ int converts(Anything) { return 0; }

__device__ int braced(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'braced' is overloaded
__device__ int braced(Pair p) { return p.x; }
__device__ int passes_braces() { return braced({1, 2}); }

__device__ int generic(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'generic' is overloaded
template <class T> __device__ int generic(T) { return 0; }

extern "C" __device__ int exported(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'exported' belongs to an interface that others rely on

__device__ int references(int &a, int &b, int &c, int &d, int &e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: too few of its parameters are plain values that it only reads

struct Tag {}; __device__ int shares_a_line(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: there is no good place to declare the struct

__device__ int parentheses(int (a), int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: the type of 'a' is not spelled in front of it

__device__ int nested_type(Grid::Axis a, int b, int c, int d, int e, int f, int g) { return b; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: the type of 'a' cannot be named ahead of the function

__device__ int directive(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: a macro or a preprocessor directive stands in a list
__device__ int forwards(int a, int b, int c, int d, int e, int f, int g) {
  return directive(a, b, c, d, e, f,
#ifdef FLIPPED
                   -
#endif
                   g);
}

__device__ int takes_a_pair(Pair a, int b, int c, int d, int e, int f, int g) { return a.x; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: an argument is a list, or is converted to or from a struct
__device__ int passes_a_list() { return takes_a_pair({1, 2}, 3, 4, 5, 6, 7, 8); }

__device__ int ordered(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: on line [[@LINE+1]], one argument writes what another reads or writes
__device__ int counts(int *v) { return ordered(v[0]++, v[1], 3, 4, 5, 6, 7); }

// A kernel joins the bundle only if its launches are in sight.
__device__ int below_launched(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): bundle 7 parameters of 2 functions from the kernel down
__global__ void launched(int *v, int a, int b, int c, int d, int e, int f, int g) {
  *v = below_launched(a, b, c, d, e, f, g);
}
void launch(int *v) { launched<<<1, 1>>>(v, 1, 2, 3, 4, 5, 6, 7); }

__device__ int below_unlaunched(int a, int b, int c, int d, int e, int f, int g) { return a; }
// WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): bundle 7 parameters of 1 function by const reference
__global__ void unlaunched(int *v, int a, int b, int c, int d, int e, int f, int g) {
  *v = below_unlaunched(a, b, c, d, e, f, g);
}
