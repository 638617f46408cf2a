sed -i 's/^using Key = unsigned;/using Key = unsigned long long;/' main.cu
sed -i 's|^// Kernel.|__device__ int repeats(unsigned long long key, int digit) {\n  int n = 0;\n  for (; key != 0; key /= 24) n += 100 * (key % 24 == digit) + (key % 24 == (digit + 1) % 24);\n  return n;\n}|' main.cu
