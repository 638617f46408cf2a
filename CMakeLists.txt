cmake_minimum_required(VERSION 3.22)
project(cuda-regfix VERSION 0.1.0 LANGUAGES C CXX)

option(BUILD_TESTING "Add the check target" ON)
option(REGFIX_WERROR "Treat warnings as errors" OFF)
option(REGFIX_SANITIZE "Build with ASan and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
include(cmake/Libraries.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
include(cmake/Install.cmake)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
