# What `cmake --install` and the .deb hold. An installed tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(RECUT_ZSH_COMPLETIONS ${CMAKE_INSTALL_DATADIR}/zsh/site-functions CACHE STRING "Where zsh seeks completions")

# The users of the static library link with these too.
set(recut_private_libraries ${recut_packages_LIBRARIES} bz2 pthread m ${CMAKE_DL_LIBS})
foreach(library IN LISTS recut_private_libraries)
  target_link_libraries(recut_static INTERFACE $<INSTALL_INTERFACE:${library}>)
endforeach()

install(TARGETS recut_command recut_static recut_shared EXPORT recut)
install(DIRECTORY include/recut TYPE INCLUDE)
install(FILES jvm/target/recut.jar DESTINATION ${CMAKE_INSTALL_DATADIR}/recut OPTIONAL)
install(FILES README.md README.zh-CN.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

set(recut_cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/recut)
install(EXPORT recut NAMESPACE recut:: FILE recut-config.cmake DESTINATION ${recut_cmake_folder})
write_basic_package_version_file(recut-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/recut-config-version.cmake DESTINATION ${recut_cmake_folder})

file(RELATIVE_PATH recut_pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN recut_private_libraries " -l" recut_pc_libraries)
configure_file(cmake/recut.pc.in recut.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/recut.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The command writes these itself, so a cross build goes without.
function(recut_install_generated kind folder name)
  set(file ${PROJECT_BINARY_DIR}/generated.${kind})
  add_custom_command(OUTPUT ${file} COMMAND recut_command --generate ${kind} > ${file} DEPENDS recut_command)
  add_custom_target(recut_${kind} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder} RENAME ${name})
endfunction()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT RECUT_SANITIZE)
  recut_install_generated(man ${CMAKE_INSTALL_MANDIR}/man1 recut.1)
  recut_install_generated(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions recut)
  recut_install_generated(zsh ${RECUT_ZSH_COMPLETIONS} _recut)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The recut project")
  set(CPACK_PACKAGE_DESCRIPTION "A command and a C library that read, convert, sort and run MapReduce jobs
over JSON, CSV, XML, FASTQ, logs and delimited exports.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION utils)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS ${recut_zip_package})
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  include(CPack)
endif()
