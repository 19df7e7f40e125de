# Defines recut_archives: the dependencies as static libraries, for the jar and the wheel. Only on Linux.
add_library(recut_archive_support OBJECT
  ${CMAKE_CURRENT_LIST_DIR}/bzip2_stdio.c ${CMAKE_CURRENT_LIST_DIR}/old_glibc.c)
add_library(recut_archives INTERFACE)
add_dependencies(recut_archives recut_archive_support)
target_link_libraries(recut_archives INTERFACE $<TARGET_OBJECTS:recut_archive_support>)
target_include_directories(recut_archives SYSTEM INTERFACE ${recut_packages_INCLUDE_DIRS} ${BZIP2_INCLUDE_DIRS})

# A library that has no archive stays shared, as ISA-L does on Debian. auditwheel then copies it into the wheel.
foreach(name IN LISTS recut_packages_LIBRARIES)
  find_library(RECUT_ARCHIVE_${name} NAMES lib${name}.a ${name} HINTS ${recut_packages_LIBRARY_DIRS} REQUIRED)
  target_link_libraries(recut_archives INTERFACE ${RECUT_ARCHIVE_${name}})
endforeach()

# bzip2_stdio.c says why.
find_library(RECUT_ARCHIVE_bz2 libbz2.a REQUIRED)
set(recut_renamed_bz2 ${CMAKE_CURRENT_BINARY_DIR}/libbz2.a)
add_custom_command(OUTPUT ${recut_renamed_bz2} DEPENDS ${RECUT_ARCHIVE_bz2} VERBATIM
  COMMAND ${CMAKE_OBJCOPY} --redefine-sym stdin=bzip2_stdin --redefine-sym stdout=bzip2_stdout
    --redefine-sym stderr=bzip2_stderr ${RECUT_ARCHIVE_bz2} ${recut_renamed_bz2})
add_custom_target(recut_renamed_bz2 DEPENDS ${recut_renamed_bz2})
add_dependencies(recut_archives recut_renamed_bz2)
target_link_libraries(recut_archives INTERFACE ${recut_renamed_bz2})
