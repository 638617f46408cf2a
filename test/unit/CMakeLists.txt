find_package(GTest REQUIRED)

# Each program is one translation unit, which reads LLVM's and GoogleTest's
# headers only once.
function(regfix_add_unit_tests name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE
    regfixDriver regfixTiming regfixClang GTest::gtest_main regfixUnoptimized)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_compile_definitions(${name} PRIVATE
    SAMPLES="${PROJECT_SOURCE_DIR}/test/fuzz/Inputs")
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
regfix_add_unit_tests(UnitTests ${sources})
file(GLOB sources CONFIGURE_DEPENDS Analysis/*.cpp)
regfix_add_unit_tests(AnalysisTests ${sources})

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
