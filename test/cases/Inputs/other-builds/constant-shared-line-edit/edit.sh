sed -i 's|// next pass|cudaMemcpyToSymbol(c_right, \&in, sizeof in);|' main.cu
