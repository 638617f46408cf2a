sed -i 's/uint64_t pitch;/uint32_t pitch;/' main.cu
