# The program, with a Rewrite::refuse() that run.py can switch off site by site.
add_executable(cuda-regfix-mutant Refuse.cpp)
target_link_libraries(cuda-regfix-mutant PRIVATE
  cuda-regfix-objects regfixDriver regfixTidy regfixClang)
set_target_properties(cuda-regfix-mutant PROPERTIES OUTPUT_NAME cuda-regfix
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/mutant")
