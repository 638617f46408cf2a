// RUN: %{check} regfix-self-assignment

struct Handle {
  float *data;
  long stride;
  __device__ Handle() {}
  __device__ Handle(const Handle &o) : data(o.data), stride(o.stride) {}
  __device__ Handle &operator=(const Handle &o) {
    // FIXED: if (&o == this)
    if (&o == this)
      return *this;
    data = o.data;
    stride = o.stride;
    return *this;
  }
};

__global__ void local(const Handle *given) {
  // WHY: fix (unmeasured): construct it instead of assigning to it
  // FIXED: Handle mine(*given);
  Handle mine;
  mine = *given;
  // FIXED-NOT: mine =
  mine.data[mine.stride] = 1;
}

struct Work {
  Handle in, out;
  // FIXED: Work(const Work &w, int) : in(w.in), out(w.out) {
  __device__ Work(const Work &w, int) {
    in = w.in;
    out = w.out;
  }
};

__global__ void members(const Work *given) {
  // WHY: fix (unmeasured): construct the members instead of assigning to them
  Work mine(*given, 0);
  *mine.out.data = *mine.in.data;
}

// The constructor and the operator differ, and the operator does more than copy.
struct Counted {
  int value, copies;
  __device__ Counted() : copies(0) {}
  __device__ Counted(const Counted &o) : value(o.value), copies(o.copies) {}
  __device__ Counted &operator=(const Counted &o) {
    // FIXED: if (this != &o) {
    if (this != &o) {
      value = o.value;
      ++copies;
    }
    return *this;
  }
};

__global__ void counted(const Counted *given, int *out) {
  // WHY: no fix: constructing a 'Counted' may differ from assigning to one
  // FIXED: Counted mine;
  Counted mine;
  mine = *given;
  *out = mine.copies;
}

// The operator keeps 'owner', which a constructor would copy.
struct Partial {
  int value, owner = 7;
  __device__ Partial &operator=(const Partial &o) {
    // FIXED: if (is_same_nonlocal(this, &o))
    if (this == &o)
      return *this;
    value = o.value;
    // FIXED: return *this;
    return *this;
  }
};

__global__ void partial(const Partial *given, int *out) {
  // WHY: fix (unmeasured): skip the test for locals, since the operator only copies members
  // FIXED: Partial mine;
  Partial mine;
  mine = *given;
  *out = mine.value + mine.owner;
}
