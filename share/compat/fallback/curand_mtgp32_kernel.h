// Clang's CUDA wrapper includes this header; not every toolkit has cuRAND.
