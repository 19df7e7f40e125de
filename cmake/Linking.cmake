# What the linkers of Linux and macOS spell differently.
if(APPLE)
  set(recut_drop_unused -Wl,-dead_strip)
else()
  set(recut_drop_unused -Wl,--gc-sections)
endif()

# Makes a module show only its entry point, so that another copy of recut or of a dependency may be loaded too.
function(recut_export_only target symbol)
  set(list ${CMAKE_CURRENT_BINARY_DIR}/${target}.exports)
  if(APPLE)
    file(CONFIGURE OUTPUT ${list} CONTENT "_${symbol}\n")
    target_link_options(${target} PRIVATE -Wl,-exported_symbols_list,${list})
  else()
    file(CONFIGURE OUTPUT ${list} CONTENT "{ global: ${symbol}; local: *; };\n")
    target_link_options(${target} PRIVATE -Wl,--version-script=${list})
  endif()
  target_link_options(${target} PRIVATE ${recut_drop_unused})
endfunction()

# An archive has no notion of hidden symbols, so the objects are merged into one and those are made local.
# Apple's linker does that as it merges.
function(recut_merge_objects output)
  if(APPLE)
    list(TRANSFORM CMAKE_OSX_ARCHITECTURES PREPEND "-arch;" OUTPUT_VARIABLE architectures)
    separate_arguments(compiler UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1}")
    set(commands COMMAND ${CMAKE_C_COMPILER} ${compiler} ${architectures} -r -nostdlib ${ARGN} -o ${output})
  else()
    set(commands COMMAND ${CMAKE_LINKER} -r ${ARGN} -o ${output} COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${output})
  endif()
  add_custom_command(OUTPUT ${output} ${commands} DEPENDS ${ARGN} COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
