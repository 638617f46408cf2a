find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(UnitTests ${sources})
target_link_libraries(UnitTests PRIVATE
  regfixDriver regfixReport regfixClang GTest::gtest_main regfixUnoptimized)
# One translation unit reads the headers of LLVM and GoogleTest only once.
set_target_properties(UnitTests PROPERTIES UNITY_BUILD ON
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(UnitTests PRIVATE
  SAMPLES="${PROJECT_SOURCE_DIR}/test/fuzz/Inputs")

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
