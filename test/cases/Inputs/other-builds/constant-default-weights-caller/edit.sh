sed -i 's/^int main/__global__ void weigh(int *out, const int *w) { out[threadIdx.x] += tap(threadIdx.x, w); }\n&/; s/^  return report/  weigh<<<1, 128>>>(out, start + 1024);\n&/' main.cu
