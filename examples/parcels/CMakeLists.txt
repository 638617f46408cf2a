cmake_minimum_required(VERSION 3.22)
set(CMAKE_CUDA_ARCHITECTURES 80 CACHE STRING "The GPUs to compile for")
project(parcels LANGUAGES CUDA)

add_library(parcels STATIC delivery.cu pricing.cu)
target_compile_features(parcels PRIVATE cuda_std_17)

# Where cuda-regfix is installed: cmake --build build --target regfix
find_package(CudaRegfix QUIET)
if(CudaRegfix_FOUND)
  cuda_regfix_add_target(TARGETS parcels)
endif()
