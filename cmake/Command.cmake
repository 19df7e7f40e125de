# Defines recut_command, which leaves the program at the top of the build folder.
file(GLOB_RECURSE recut_command_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/*.c)
add_library(recut_cli OBJECT ${recut_command_sources})
target_include_directories(recut_cli PRIVATE ${PROJECT_SOURCE_DIR}/cli)
target_link_libraries(recut_cli PUBLIC recut_internal)
target_link_options(recut_cli INTERFACE ${recut_drop_unused})

add_executable(recut_command)
set_target_properties(recut_command PROPERTIES OUTPUT_NAME recut EXPORT_NAME command)
target_link_libraries(recut_command PRIVATE recut_cli)
add_executable(recut::command ALIAS recut_command)

# For the benchmark. A program that is clocked also says how much of its CPU time was ordered.
if(PROJECT_IS_TOP_LEVEL AND EXISTS ${PROJECT_SOURCE_DIR}/bench)
  add_executable(recut_clocked EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/work_clock.c)
  target_link_libraries(recut_clocked PRIVATE recut_cli)
  foreach(program arrow_stream arrow_stream_clocked)
    add_executable(${program} EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/arrow_stream.c)
    target_link_libraries(${program} PRIVATE recut_internal)
  endforeach()
  target_sources(arrow_stream_clocked PRIVATE ${PROJECT_SOURCE_DIR}/bench/work_clock.c)
endif()
