// Functions whose parameters must stay as they are.
// RUN: %{why} regfix-parameter-copy
struct Big { int of[8]; };

struct Picker {
  __device__ int operator()(Big b, int i) { return b.of[i]; }
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'operator()' is a lambda, an operator, a constructor or variadic
};

__device__ int pointed_to(Big b, int i) { return b.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'pointed_to' is virtual or has its address taken
__device__ int (*chosen)(Big, int) = pointed_to;

__device__ int overloaded(Big b, int i) { return b.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'overloaded' is overloaded
__device__ int overloaded(Big &b, long i) { return i; }

__device__ int by_default(Big b, int i) { return b.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'by_default' is overloaded
__device__ int by_default(Big &b, long i, int more = 0) { return i; }

__device__ int variadic(Big b, int i) { return b.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'variadic' is overloaded
int variadic(...);

template <int N> __device__ int specialized(Big b, int i) { return b.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'specialized' is explicitly specialized or instantiated
template <> __device__ int specialized<0>(Big, int) { return 0; }
__device__ int general(const Big *b, int i) { return specialized<1>(*b, i); }

struct Plain { __device__ int get(Big b, int i) { return b.of[i]; } };
// WHY: :[[@LINE-1]]:{{.*}} no fix: a call of 'get' in a template also selects another function
struct Empty { __device__ int get(Big, int) { return 0; } };
template <class T> __device__ int through(const Big *b, int i) { return T().get(*b, i); }
__device__ int both(const Big *b, int i) { return through<Plain>(b, i) + through<Empty>(b, i); }

__device__ int attribute([[maybe_unused]] Big b, int i) { return b.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: the parameter 'b' is spelled with a macro or an attribute
