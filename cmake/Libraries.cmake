# How our targets are compiled, and how they link to LLVM and Clang.

add_library(regfixFlags INTERFACE)
target_include_directories(regfixFlags INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_include_directories(regfixFlags SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(regfixFlags INTERFACE
  REGFIX_VERSION="${PROJECT_VERSION}")
# Nearly all of our time is spent in Clang's own code, so -O1 loses nothing.
target_compile_options(regfixFlags INTERFACE
  $<$<CONFIG:>:-O1> -Wall -Wextra -Wno-missing-field-initializers
  -Wno-unused-parameter -fno-rtti -fvisibility-inlines-hidden
  # GCC 12's std::stable_sort calls a function that it has deprecated itself.
  -Wno-deprecated-declarations $<$<BOOL:${REGFIX_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  target_link_options(regfixFlags INTERFACE -fuse-ld=lld)
endif()
if(REGFIX_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(regfixFlags INTERFACE ${sanitizers})
  target_link_options(regfixFlags INTERFACE ${sanitizers})
endif()

# Clang's imported targets lead to the shared LLVM. The archives give a program
# that starts sooner and runs where no LLVM is installed.
function(regfix_import_archives target)
  list(TRANSFORM ARGN PREPEND "${LLVM_LIBRARY_DIR}/lib")
  list(TRANSFORM ARGN APPEND ".a")
  add_library(${target} INTERFACE)
  find_package(Threads REQUIRED)
  find_package(ZLIB REQUIRED)
  find_library(REGFIX_ZSTD zstd REQUIRED)
  target_link_libraries(${target} INTERFACE -Wl,--start-group ${ARGN}
    -Wl,--end-group ZLIB::ZLIB ${REGFIX_ZSTD} Threads::Threads ${CMAKE_DL_LIBS})
  target_link_options(${target} INTERFACE -Wl,--gc-sections)
endfunction()

file(GLOB llvm_archives RELATIVE "${LLVM_LIBRARY_DIR}"
  "${LLVM_LIBRARY_DIR}/libLLVM*.a")
list(TRANSFORM llvm_archives REPLACE "^lib(.*)\\.a$" "\\1")
regfix_import_archives(regfixClang
  clangTidy clangIndex clangTooling clangToolingCore clangToolingInclusions clangFormat
  clangFrontend clangDriver clangOptions clangParse clangSerialization clangSema
  clangAPINotes clangAnalysis clangAnalysisLifetimeSafety clangASTMatchers
  clangEdit clangAST clangRewrite clangLex clangSupport clangBasic
  ${llvm_archives})

# One precompiled header for the code that sees an AST, one for the rest.
foreach(kind Plain Ast)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${kind}Pch.cpp" CONTENT "")
  add_library(regfix${kind}Pch OBJECT "${PROJECT_BINARY_DIR}/${kind}Pch.cpp")
  target_link_libraries(regfix${kind}Pch PRIVATE regfixFlags)
  target_precompile_headers(regfix${kind}Pch PRIVATE
    <future> <map> <set> <thread> <llvm/ADT/SetVector.h>
    <llvm/ADT/StringExtras.h> <llvm/Support/FileSystem.h>
    <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
    <clang/Tooling/Core/Replacement.h>)
endforeach()
target_precompile_headers(regfixAstPch PRIVATE
  <clang/ASTMatchers/ASTMatchFinder.h> <clang/Lex/Preprocessor.h>)

# Builds every source file of the folder lib/<name>.
function(regfix_add_library name pch)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/lib/${name}/*.cpp")
  add_library(regfix${name} STATIC ${sources})
  target_link_libraries(regfix${name} PUBLIC regfixFlags ${ARGN})
  target_precompile_headers(regfix${name} REUSE_FROM regfix${pch}Pch)
endfunction()

file(GLOB_RECURSE layered CONFIGURE_DEPENDS lib/*.cpp lib/*.h include/*.h)
add_custom_command(OUTPUT layers.checked
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}"
    -P "${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake"
  COMMAND "${CMAKE_COMMAND}" -E touch layers.checked
  DEPENDS ${layered} docs/architecture.md cmake/CheckLayers.cmake
  COMMENT "Checking which library includes which" VERBATIM)
add_custom_target(check-layers ALL DEPENDS layers.checked)
