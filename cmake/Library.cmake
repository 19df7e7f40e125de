# Defines recut_internal (every function, for the command and the tests) and the two public libraries.
file(GLOB_RECURSE recut_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
set(recut_kernel_sources ${recut_sources})
list(FILTER recut_sources EXCLUDE REGEX "_kernel\\.c$")
list(FILTER recut_kernel_sources INCLUDE REGEX "_kernel\\.c$")

# Only kernels get instruction-set flags; src/simd/isa.c checks for the same features at run time.
set(recut_isas portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND recut_isas avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND recut_isas neon)
endif()
set(recut_flags_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt -mpclmul)
set(recut_flags_avx512 ${recut_flags_avx2} -mavx512f -mavx512bw -mavx512vl -mavx512vbmi2 ${RECUT_MORE_AVX512_FLAGS})

set(recut_include_folders ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
add_library(recut_common OBJECT ${recut_sources})
target_include_directories(recut_common PRIVATE ${recut_include_folders})
target_link_libraries(recut_common PRIVATE recut_dependencies)
set(recut_objects $<TARGET_OBJECTS:recut_common>)
foreach(isa IN LISTS recut_isas)
  add_library(recut_${isa} OBJECT ${recut_kernel_sources})
  target_include_directories(recut_${isa} PRIVATE ${recut_include_folders})
  target_compile_definitions(recut_${isa} PRIVATE KERNEL_${isa})
  target_compile_options(recut_${isa} PRIVATE ${recut_flags_${isa}})
  list(APPEND recut_objects $<TARGET_OBJECTS:recut_${isa}>)
endforeach()

add_library(recut_internal STATIC ${recut_objects})
target_include_directories(recut_internal INTERFACE ${recut_include_folders})
target_link_libraries(recut_internal INTERFACE recut_dependencies)

add_library(recut_shared SHARED ${recut_objects})
set_target_properties(recut_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

recut_merge_objects(recut.o ${recut_objects})
add_library(recut_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/recut.o)
add_dependencies(recut_static recut_internal)

foreach(kind static shared)
  set_target_properties(recut_${kind} PROPERTIES OUTPUT_NAME recut EXPORT_NAME ${kind} LINKER_LANGUAGE C)
  target_include_directories(recut_${kind} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_link_libraries(recut_${kind} PRIVATE $<BUILD_INTERFACE:recut_dependencies>)
  add_library(recut::${kind} ALIAS recut_${kind})
endforeach()
