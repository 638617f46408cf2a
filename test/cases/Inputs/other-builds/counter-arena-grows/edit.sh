sed -i 's|1ull << 30|1ull << 33|' main.cu
