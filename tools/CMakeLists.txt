# Compiled apart from the program, with the flags of the precompiled header.
function(regfix_add_tool name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  add_library(${name}-objects OBJECT ${sources})
  target_link_libraries(${name}-objects PUBLIC regfixFlags)
  target_precompile_headers(${name}-objects REUSE_FROM regfixPlainPch)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}-objects ${ARGN})
endfunction()

regfix_add_tool(cuda-regfix regfixDriver regfixTidy regfixClang)

# clang-tidy supplies Clang and LLVM when it loads this.
add_library(cuda-regfix-tidy MODULE cuda-regfix-tidy/Plugin.cpp)
target_link_libraries(cuda-regfix-tidy PRIVATE regfixTidy)
set_target_properties(cuda-regfix-tidy PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

file(GLOB clang_archives RELATIVE "${LLVM_LIBRARY_DIR}"
  "${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a")
list(TRANSFORM clang_archives REPLACE "^lib(.*)\\.a$" "\\1")
regfix_import_archives(regfixClangd
  clangdMain clangdSupport ${clang_archives} ${llvm_archives})
# Refactorings register themselves, so nothing refers to their objects.
regfix_add_tool(cuda-regfix-clangd regfixTidy -Wl,--whole-archive
  "${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a" -Wl,--no-whole-archive
  regfixClangd)
target_link_options(cuda-regfix-clangd PRIVATE
  # Only a dump() for debuggers calls this, and it would make us need libz3.
  LINKER:--defsym=Z3_model_to_string=0
  LINKER:--wrap=_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE
  LINKER:--wrap=_ZN5clang6clangd20provideDefaultChecksEv
  LINKER:--wrap=_ZN5clang7tooling27inferMissingCompileCommandsESt10unique_ptrINS0_19CompilationDatabaseESt14default_deleteIS2_EE)

# The program builds this library itself, with each user's toolkit. Here it is
# only compiled, for the warnings and the linter.
find_program(REGFIX_NVCC nvcc)
cmake_path(GET REGFIX_NVCC PARENT_PATH nvcc_folder)
find_path(REGFIX_CUPTI_HEADERS cupti.h HINTS "${nvcc_folder}/.." PATH_SUFFIXES
  include "targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include")
if(REGFIX_CUPTI_HEADERS)
  file(GLOB sources CONFIGURE_DEPENDS cuda-regfix-replay/*.cpp)
  add_library(cuda-regfix-replay OBJECT ${sources})
  target_link_libraries(cuda-regfix-replay PRIVATE regfixFlags)
  target_include_directories(cuda-regfix-replay PRIVATE
    "${PROJECT_SOURCE_DIR}/include/regfix/Protocol")
  target_include_directories(cuda-regfix-replay SYSTEM PRIVATE
    "${REGFIX_CUPTI_HEADERS}")
  target_compile_options(cuda-regfix-replay PRIVATE -O0)
endif()

# The build tree has the layout of an installation, so that programs find their
# headers in ../share either way.
set(resources "${PROJECT_BINARY_DIR}/share/cuda-regfix")
file(MAKE_DIRECTORY "${resources}/clang")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/share/compat" "${resources}/compat"
  SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/share/replay" "${resources}/replay"
  SYMBOLIC)
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/cuda-regfix-replay"
  "${resources}/replay-library" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include/regfix/Protocol"
  "${resources}/replay-protocol" SYMBOLIC)
file(CREATE_LINK "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include"
  "${resources}/clang/include" SYMBOLIC)
