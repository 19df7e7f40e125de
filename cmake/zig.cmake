# Compiles with zig, which brings the headers and the symbols of other systems: an old glibc, or macOS.
#   ZIG_TARGET       such as x86_64-linux-gnu.2.17 or aarch64-macos
#   MACOS_LIBRARIES  for macOS, the folder that holds the dependencies' include and lib
#   ARM64_LIBRARIES  for Linux on Arm, from x86-64: as in arm64.cmake
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_TARGET MACOS_LIBRARIES)
string(REGEX MATCH "^[^-]+" zig_cpu ${ZIG_TARGET})
# Unlike other compilers, zig adds these unless it is told not to.
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined -fomit-frame-pointer")

if(ZIG_TARGET MATCHES "macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_SYSTEM_VERSION 22)
  set(CMAKE_SYSTEM_PROCESSOR ${zig_cpu})
  set(CMAKE_FIND_ROOT_PATH ${MACOS_LIBRARIES})
  set(CMAKE_PREFIX_PATH /)
  set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
  set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
  set(ENV{PKG_CONFIG_LIBDIR} ${MACOS_LIBRARIES}/lib/pkgconfig)
  set(CMAKE_C_STANDARD_LIBRARIES -L${MACOS_LIBRARIES}/lib) # for iconv, which a Mac has in its SDK
  # Configuring asks for this program, but only installing runs it.
  set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")
else()
  if(ARM64_LIBRARIES)
    include(${CMAKE_CURRENT_LIST_DIR}/arm64.cmake)
    unset(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES)
  endif()
  set(CMAKE_LIBRARY_ARCHITECTURE ${zig_cpu}-linux-gnu)
  find_program(CMAKE_LINKER NAMES ${zig_cpu}-linux-gnu-ld ld REQUIRED)
  find_program(CMAKE_OBJCOPY NAMES ${zig_cpu}-linux-gnu-objcopy objcopy REQUIRED)
  # zig's own runtime would replace glibc's memcpy and its like with slower ones, so gcc's is taken.
  find_program(ZIG_GCC NAMES ${zig_cpu}-linux-gnu-gcc gcc REQUIRED)
  execute_process(COMMAND ${ZIG_GCC} -print-libgcc-file-name OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(CMAKE_C_STANDARD_LIBRARIES "-rtlib=none ${libgcc}")
  # The dependencies' headers lie among those of the machine's own glibc, so they are searched last.
  string(APPEND CMAKE_C_FLAGS_INIT " -idirafter ${ARM64_LIBRARIES}/usr/include")
endif()

find_program(ZIG zig REQUIRED)
set(CMAKE_C_COMPILER ${ZIG} cc -target ${ZIG_TARGET})
set(CMAKE_AR ${ZIG} CACHE FILEPATH "")
set(CMAKE_C_CREATE_STATIC_LIBRARY "<CMAKE_COMMAND> -E rm -f <TARGET>" "<CMAKE_AR> ar qcs <TARGET> <OBJECTS>")
set(RECUT_MORE_AVX512_FLAGS -mevex512) # other compilers take it as implied
