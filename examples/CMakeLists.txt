# Part of the tests' build, or a project of its own beside an installed recut.
if(NOT TARGET recut::shared)
  cmake_minimum_required(VERSION 3.21)
  project(recut_examples LANGUAGES C)
  find_package(recut REQUIRED)
endif()

foreach(name five_lines delimited word_count longest table)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE recut::shared)
endforeach()
