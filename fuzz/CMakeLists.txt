# Each target is a program fuzz_NAME. Under RECUT_FUZZ libFuzzer runs it; otherwise driver.c does.
include(${PROJECT_SOURCE_DIR}/tests/support/Support.cmake)
add_custom_target(fuzzers)
add_library(fuzz_driver OBJECT EXCLUDE_FROM_ALL driver.c)
target_link_libraries(fuzz_driver PRIVATE test_support)

# Only the product's coverage steers. Tracing its comparisons would slow each byte loop, to find tokens that the
# targets' mutators already know.
if(RECUT_FUZZ)
  target_compile_options(test_support PRIVATE -fno-sanitize=fuzzer-no-link)
  foreach(part common ${recut_isas})
    target_compile_options(recut_${part} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
endif()

function(add_fuzzer name)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE test_support)
  add_dependencies(fuzzers fuzz_${name})
  if(RECUT_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver)
  endif()
endfunction()

foreach(kind lines delimited json json_path json_members csv started xml fastq fasta fixed_length)
  add_fuzzer(${kind} framing.c)
  target_compile_definitions(fuzz_${kind} PRIVATE FUZZED_KIND=kind_${kind})
endforeach()

add_fuzzer(fields fields.c)
add_fuzzer(chunks chunks.c)
add_fuzzer(index index.c)
add_fuzzer(inspect inspect.c)
add_fuzzer(schema schema.c)
add_fuzzer(table table.c arrow_check.c table_files.c)
add_fuzzer(table_values table_values.c)

set(command_parts ${recut_command_sources})
list(FILTER command_parts EXCLUDE REGEX "/main\\.c$")
add_fuzzer(options options.c ${command_parts})
target_include_directories(fuzz_options PRIVATE ${PROJECT_SOURCE_DIR}/cli)
