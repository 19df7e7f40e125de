# The library inside the jar. It takes from recut_internal only the objects that it uses, none of which needs
# a codec, and holds PCRE2 and xxHash itself, so that a node needs nothing but libc.
find_path(RECUT_JNI_INCLUDE jni.h HINTS $ENV{JAVA_HOME}/include /usr/lib/jvm/default-java/include
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_library(RECUT_STATIC_PCRE2 libpcre2-8.a REQUIRED)
find_library(RECUT_STATIC_XXHASH libxxhash.a REQUIRED)

add_library(recut_jni MODULE bridge.c file.c java_stream.c planning.c session.c)
add_dependencies(recut_jni recut_internal)
target_include_directories(recut_jni PRIVATE ${recut_include_folders})
target_include_directories(recut_jni SYSTEM PRIVATE ${RECUT_JNI_INCLUDE} ${RECUT_JNI_INCLUDE}/linux)
target_link_libraries(recut_jni PRIVATE $<TARGET_FILE:recut_internal> ${RECUT_STATIC_PCRE2} ${RECUT_STATIC_XXHASH})
target_link_options(recut_jni PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:--no-undefined
  $<$<CONFIG:Release>:LINKER:--strip-debug>)
set_target_properties(recut_jni PROPERTIES OUTPUT_NAME recut-jni)
