# Defines recut_python, which leaves a package that can be imported in python/ of the build folder.
# A wheel gets the component "python": the extension and the command.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(package ${CMAKE_CURRENT_BINARY_DIR}/recut)

file(GLOB native_sources CONFIGURE_DEPENDS native/*.c)
add_library(recut_python MODULE ${native_sources})
set_target_properties(recut_python PROPERTIES
  PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(recut_python PRIVATE Py_LIMITED_API=0x030B0000)
target_include_directories(recut_python PRIVATE ${PROJECT_SOURCE_DIR}/src) # for base/platform/timed_wait.h
# The static library has only the public functions.
target_link_libraries(recut_python PRIVATE recut::static Python::Module)
recut_export_only(recut_python PyInit__native)
add_dependencies(recut_python recut_command)

file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/recut recut/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/recut/${module} ${package}/${module} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/recut ${package}/recut SYMBOLIC)

install(TARGETS recut_python recut_command DESTINATION recut COMPONENT python EXCLUDE_FROM_ALL)

# auditwheel cannot see a library that is loaded by name, so libzip goes where the two will look first.
if(SKBUILD AND NOT APPLE)
  install(FILES ${recut_zip_file} DESTINATION recut RENAME ${recut_zip_soname} COMPONENT python EXCLUDE_FROM_ALL)
  set_target_properties(recut_python recut_command PROPERTIES INSTALL_RPATH $ORIGIN)
endif()
