sed -i -e 's/return 1000;/return 400;/' -e 's/^\[\[noreturn.*/__device__ void bad_sample() { atomicAdd(\&g_bad, 1); }/' main.cu
