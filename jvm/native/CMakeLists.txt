# The library inside the jar. It takes from recut_internal only the objects that it uses, and holds the
# libraries that they need, so that a node needs nothing but libc.
find_path(RECUT_JNI_INCLUDE jni.h HINTS $ENV{JAVA_HOME}/include /usr/lib/jvm/default-java/include
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
foreach(name expat pcre2-8 xxhash z zstd lzma)
  find_library(RECUT_STATIC_${name} lib${name}.a REQUIRED)
  list(APPEND static_libraries ${RECUT_STATIC_${name}})
endforeach()

# bzip2_stdio.c says why.
find_library(RECUT_STATIC_bz2 libbz2.a REQUIRED)
set(renamed_bz2 ${CMAKE_CURRENT_BINARY_DIR}/libbz2.a)
add_custom_command(OUTPUT ${renamed_bz2} DEPENDS ${RECUT_STATIC_bz2} VERBATIM
  COMMAND ${CMAKE_OBJCOPY} --redefine-sym stdin=bzip2_stdin --redefine-sym stdout=bzip2_stdout
    --redefine-sym stderr=bzip2_stderr ${RECUT_STATIC_bz2} ${renamed_bz2})
list(APPEND static_libraries ${renamed_bz2})

add_library(recut_jni MODULE ${renamed_bz2} bridge.c bzip2_stdio.c child_process.c file.c java_stream.c
  planning.c row_ending.c session.c spark_schema.c table.c)
add_dependencies(recut_jni recut_internal)
target_include_directories(recut_jni PRIVATE ${recut_include_folders})
target_include_directories(recut_jni SYSTEM PRIVATE ${RECUT_JNI_INCLUDE} ${RECUT_JNI_INCLUDE}/linux)
target_link_libraries(recut_jni PRIVATE $<TARGET_FILE:recut_internal> ${static_libraries})
target_link_options(recut_jni PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:--no-undefined
  $<$<CONFIG:Release>:LINKER:--strip-debug>)
set_target_properties(recut_jni PROPERTIES OUTPUT_NAME recut-jni)
