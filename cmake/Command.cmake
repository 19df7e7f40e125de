# Defines recut_command, which leaves the program at the top of the build folder.
file(GLOB_RECURSE recut_command_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/*.c)
add_executable(recut_command ${recut_command_sources})
set_target_properties(recut_command PROPERTIES OUTPUT_NAME recut EXPORT_NAME command)
target_include_directories(recut_command PRIVATE ${PROJECT_SOURCE_DIR}/cli)
target_link_libraries(recut_command PRIVATE recut_internal)
target_link_options(recut_command PRIVATE LINKER:--gc-sections)
add_executable(recut::command ALIAS recut_command)
