# Everything that cuda-regfix needs to build, run and test, without root.
name: cuda-regfix
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangdev=22.1
  - clangxx=22.1
  - llvmdev=22.1
  - lld=22.1
  - compiler-rt=22.1
  - lit
  - gxx=14
  - cmake
  - ninja
  - gtest
  - gmock
  - zlib
  - zstd
  - libxml2-devel
  # Clang 22.1.0 cannot read the headers of CUDA 13.2.
  - cuda-version>=13.0,<13.2
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cupti-dev
  - cuda-driver-dev
  - cuda-nvdisasm
  - cuda-cuobjdump
