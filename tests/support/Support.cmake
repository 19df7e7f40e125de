# Defines test_support: the references and helpers that the tests share with the fuzz targets.
include_guard(GLOBAL)
get_filename_component(tests_folder ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(GLOB support_sources CONFIGURE_DEPENDS ${tests_folder}/support/*.c ${tests_folder}/reference/*.c)
set(support_kernel_sources ${support_sources})
list(FILTER support_sources EXCLUDE REGEX "_kernel\\.c$")
list(FILTER support_kernel_sources INCLUDE REGEX "_kernel\\.c$")

add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${tests_folder})
target_link_libraries(test_support PUBLIC recut_internal)
# See staged_input.c. The wrapper is named so that it is linked even where only the library calls it.
target_link_options(test_support INTERFACE LINKER:--wrap=source_open_listed
  LINKER:--undefined=__wrap_source_open_listed)
foreach(isa IN LISTS recut_isas)
  add_library(test_support_${isa} OBJECT ${support_kernel_sources})
  target_include_directories(test_support_${isa} PRIVATE ${tests_folder} ${recut_include_folders})
  target_compile_definitions(test_support_${isa} PRIVATE KERNEL_${isa})
  target_compile_options(test_support_${isa} PRIVATE ${recut_flags_${isa}})
  target_sources(test_support PRIVATE $<TARGET_OBJECTS:test_support_${isa}>)
endforeach()
