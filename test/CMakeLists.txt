find_program(REGFIX_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)
if(REGFIX_SANITIZE)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}"
    -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE REGFIX_ASAN_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check
  COMMAND "${REGFIX_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  USES_TERMINAL)

function(regfix_check_needs directory)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(target IN LISTS targets)
    add_dependencies(check ${target})
  endforeach()
  foreach(child IN LISTS children)
    regfix_check_needs("${child}")
  endforeach()
endfunction()
regfix_check_needs("${PROJECT_SOURCE_DIR}/tools")

# Linked last, so that it overrides the project's own level. Optimising test
# code takes far longer than running it.
add_library(regfixUnoptimized INTERFACE)
target_compile_options(regfixUnoptimized INTERFACE -O0)

add_subdirectory(unit EXCLUDE_FROM_ALL)
regfix_check_needs(unit)

add_subdirectory(mutants EXCLUDE_FROM_ALL)

# libFuzzer comes with Clang's runtime libraries, which are a separate package.
include(CheckLinkerFlag)
check_linker_flag(CXX -fsanitize=fuzzer-no-link,address REGFIX_HAS_LIBFUZZER)
if(REGFIX_HAS_LIBFUZZER)
  add_subdirectory(fuzz EXCLUDE_FROM_ALL)
  regfix_check_needs(fuzz)
endif()
