// RUN: %{why} regfix-local-table
struct Counted { int value; mutable int reads; };
__device__ int pick(int *values, int i) { return values[i]; }

__device__ int computed(int i) {
  const int table[2] = {1, i};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the initialiser of 'table' is not a constant
  return table[i];
}

__device__ int mutable_member(int i) {
  const Counted table[2] = {{1, 0}, {2, 0}};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'table' is volatile or has members that can change
  return table[i].value;
}

__device__ int escapes(int i, const int **kept) {
  const int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'table' has its address stored in memory
  *kept = table;
  return table[i];
}

__device__ int shares_with_a_counter(int i) {
  int table[2] = {1, 2}, total = 0;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'total' is written
  total += table[i];
  return total;
}

__device__ int compared(int i, const int *other) {
  const int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the address of 'table' is compared
  return table[i] + (table == other);
}

__device__ int needs_non_const(int i) {
  int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'table' is used through a pointer to non-const
  return pick(table, i);
}

__device__ constexpr int in_constexpr(int i) {
  const int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a constexpr function or lambda cannot have static variables
  return table[i];
}

__device__ int defines_a_type(int i) {
  const struct { int dx; } table[2] = {{1}, {2}};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration also has a storage class or defines a type
  return table[i].dx;
}

__device__ char pointers(int i) {
  const char *names[2] = {"x", "y"};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the table's pointers are not const
  return *names[i];
}

__device__ int attribute(int i) {
  [[maybe_unused]] const int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration starts with an attribute
  return table[i];
}

__device__ constexpr int scaled(float x) { return __builtin_is_constant_evaluated() ? int(x * 8 + 0.5f) : int(x * 8); }
__device__ int two_values(int i) {
  const int table[2] = {scaled(0.1f), scaled(0.2f)};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its initialiser has another value at compile time
  return table[i];
}
