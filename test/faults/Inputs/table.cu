// Every thread builds the table on its stack; `static` removes the frame.
__global__ void lookup(int *month) {
  const short start[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  *month = start[*month];
}
