# cmake --install, and cpack for the .deb and the archive. The folders are fixed
# because the programs find ../share/cuda-regfix from their own place.

install(TARGETS cuda-regfix cuda-regfix-clangd DESTINATION bin)
install(TARGETS cuda-regfix-tidy DESTINATION lib)
install(DIRECTORY share/compat share/replay DESTINATION share/cuda-regfix)
install(DIRECTORY tools/cuda-regfix-replay/
  DESTINATION share/cuda-regfix/replay-library)
install(DIRECTORY include/regfix/Protocol/
  DESTINATION share/cuda-regfix/replay-protocol)
file(REAL_PATH "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include"
  clang_headers)
install(DIRECTORY "${clang_headers}/" DESTINATION share/cuda-regfix/clang/include)
install(FILES cmake/CudaRegfixConfig.cmake DESTINATION share/cmake/CudaRegfix)
install(DIRECTORY docs examples DESTINATION share/doc/cuda-regfix
  PATTERN build EXCLUDE)
install(FILES LICENSE DESTINATION share/doc/cuda-regfix)
# A build against conda's libraries has to find them after installation too.
set_target_properties(cuda-regfix cuda-regfix-clangd PROPERTIES
  INSTALL_RPATH_USE_LINK_PATH ON)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cuda-regfix project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "Explains and removes the stack frames of CUDA kernels")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Names the variable behind every byte of a kernel's frame, rewrites the
source, rebuilds with nvcc and keeps what helped.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS clang-tidy-22)
include(CPack)
