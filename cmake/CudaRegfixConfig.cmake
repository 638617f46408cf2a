# find_package(CudaRegfix) provides:
#
#   cuda_regfix_add_target(TARGETS <target>... [ARGS <flag>...])
#
# It adds the target `regfix`, which runs cuda-regfix with the flags in the top
# source folder, and `regfix-fix`, which also writes the fixes. They cover the
# CUDA files of the compile database, to which the named targets are added.

find_program(CUDA_REGFIX_EXECUTABLE cuda-regfix
  HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" REQUIRED)

function(cuda_regfix_add_target)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "TARGETS;ARGS")
  if(NOT arg_TARGETS OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "usage: cuda_regfix_add_target(TARGETS <target>... [ARGS <flag>...])")
  endif()
  set_target_properties(${arg_TARGETS} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  set(run "${CUDA_REGFIX_EXECUTABLE}" -p "${CMAKE_BINARY_DIR}" ${arg_ARGS})
  set(options WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  add_custom_target(regfix COMMAND ${run} ${options})
  add_custom_target(regfix-fix COMMAND ${run} --fix ${options})
endfunction()
