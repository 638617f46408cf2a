# The parsers are compiled once more, with coverage. Two groups keep the build
# short, and their private names apart.
set(lib "${PROJECT_SOURCE_DIR}/lib")
file(GLOB frame CONFIGURE_DEPENDS "${lib}/Frame/*.cpp")
# All of a library or none of it, since its archive may hold a single object.
file(GLOB command CONFIGURE_DEPENDS "${lib}/Command/*.cpp")
list(APPEND command Fuzzer.cpp "${lib}/Timing/Timers.cpp")
set_source_files_properties(${frame} PROPERTIES UNITY_GROUP Frame)
set_source_files_properties(${command} PROPERTIES UNITY_GROUP Command)

add_executable(regfix-fuzzer ${frame} ${command})
set_target_properties(regfix-fuzzer PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
set(flags -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(regfix-fuzzer PRIVATE ${flags})
target_link_options(regfix-fuzzer PRIVATE ${flags})
target_link_libraries(regfix-fuzzer PRIVATE
  regfixMeasure regfixEvaluate regfixClang regfixUnoptimized)
