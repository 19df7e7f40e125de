# The library inside the jar. It takes from recut_internal only the objects that it uses. jvm/build adds
# RECUT_STATIC_DEPENDENCIES, so that a node needs nothing but glibc.
find_path(RECUT_JNI_INCLUDE jni.h HINTS $ENV{JAVA_HOME}/include /usr/lib/jvm/default-java/include
  NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(GLOB jni_sources CONFIGURE_DEPENDS *.c spark/*.c)
add_library(recut_jni MODULE ${jni_sources})
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
target_include_directories(recut_jni SYSTEM PRIVATE ${RECUT_JNI_INCLUDE} ${RECUT_JNI_INCLUDE}/${system})
target_link_libraries(recut_jni PRIVATE recut_internal)
recut_export_only(recut_jni JNI_OnLoad)
if(NOT APPLE)
  # It is never unloaded, since the pthread_atfork of an old glibc would not forget its handlers.
  target_link_options(recut_jni PRIVATE -Wl,-z,defs -Wl,-z,nodelete)
endif()
set_target_properties(recut_jni PROPERTIES OUTPUT_NAME recut-jni)
