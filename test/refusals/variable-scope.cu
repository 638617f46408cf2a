// RUN: %{why} regfix-variable-scope
#define EACH(i, n) for (i = 0; i < n; ++i)
#define RESET(i) i = 0
struct Pair { int x, y; };
__device__ int *latest;

__device__ void attribute(int *v, int n) {
  int i __attribute__((unused));
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration has a macro, an attribute or a type definition
  for (i = 0; i < n; ++i) v[i] = 0;
}

__device__ void parentheses(int *v, int n) {
  int (i);
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its declarator is not a simple one
  for (i = 0; i < n; ++i) v[i] = 0;
}

__device__ void comment_in_the_whole(int *v, int n) {
  int /* row */ i;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration has a comment inside
  for (i = 0; i < n; ++i) v[i] = 0;
}

__device__ void comment_in_the_part(int *v, int n) {
  int zero = 0, /* row */ i;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration has a comment inside
  for (i = zero; i < n; ++i) v[i] = 0;
  v[n] = zero;
}

__device__ void redeclared(int *v, int n) {
  int i;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a name in its declaration would mean something else there
  for (i = 0; i < n; ++i) { int i = *v; *v = i * i; }
}

__device__ void directive(int *v, int n) {
  int i;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a preprocessor directive stands between its declaration and its use
#ifndef KEEP
  for (i = 0; i < n; ++i) v[i] = 0;
#endif
}

__device__ void escapes(int n) {
  int i;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the address of 'i' escapes
  for (i = 0; i < n; ++i) latest = &i;
}

__device__ int read_afterwards(const int *v) {
  int i;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'i' is live on entry to a narrower scope, or after it
  for (i = 0; v[i]; ++i) {}
  return i;
}

__device__ void deduced(int *v, int n) {
  auto i = 0;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its type is deduced
  for (i = 0; i < n; ++i) v[i] = 0;
}

__device__ void side_effects(int *v, int n) {
  int i = n--;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its initialiser has side effects
  for (i = 0; i < n; ++i) v[i] = 0;
}

__device__ void reads_memory(int *v, bool wanted) {
  int old = v[0];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: what its initialiser reads may change in between
  v[0] = 0;
  if (wanted) { old += 1; v[1] = old; }
}

__device__ void copies(Pair *v, bool wanted) {
  Pair old = v[0];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: what its initialiser reads may change in between
  v[0].x = 0;
  if (wanted) { old.x += 1; v[1] = old; }
}

__device__ void unsized(int *v, int n) {
  int pair[] = {0, 0};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its size comes from its initialiser
  for (int k = 0; k < n; ++k) { pair[0] = v[k]; v[k] = pair[0] + 1; }
}

__device__ void large(int *v, int n, int m) {
  int row[200];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is too large to zero on every pass
  for (int k = 0; k < n; ++k) {
    for (int j = 0; j < m; ++j) row[j] = v[j];
    for (int j = 0; j < m; ++j) v[j + k] = row[j];
  }
}

__device__ void loop_in_a_macro(int *v, int n) {
  int i;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the narrower scope is spelled in a macro
  EACH(i, n) v[i] = 0;
}

__device__ void start_in_a_macro(int *v, int n) {
  int i;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the loop's header is spelled in a macro
  for (RESET(i); i < n; ++i) v[i] = 0;
}

__device__ void jump(int *v, int n) {
  for (int k = 0; k < n; ++k) {
    if (v[k] < 0) goto next;
    int last;
    // WHY: :[[@LINE-1]]:{{.*}} no fix: a jump could pass its declaration
    if (v[k] > 1) last = v[k];
    if (v[k] > 2) v[k] = last + 1;
  next:;
  }
}

[[noreturn]] __device__ void bad_sample();
__device__ void fatal_handler(const int *in, int *out, int n) {
  int gain = 1;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a later edit may let 'bad_sample' return
  for (int pass = 0; pass < n; ++pass) {
    if (in[pass] < 1000) gain = in[pass];
    else bad_sample();
    out[pass] = gain;
  }
}
