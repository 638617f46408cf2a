__device__ inline int days_before(int month) {
  const short start[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  return start[month];
}

__device__ inline int twice(int value) { return 2 * value; }
