file(GLOB sources CONFIGURE_DEPENDS cuda-regfix/*.cpp)
add_executable(cuda-regfix ${sources})
target_link_libraries(cuda-regfix PRIVATE regfixDriver regfixReport regfixClang)

# The build tree has the layout of an installation, so that programs find their
# headers in ../share either way.
set(resources "${PROJECT_BINARY_DIR}/share/cuda-regfix")
file(MAKE_DIRECTORY "${resources}/clang")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/share/compat" "${resources}/compat"
  SYMBOLIC)
file(CREATE_LINK "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include"
  "${resources}/clang/include" SYMBOLIC)
