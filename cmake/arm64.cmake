# Cross-compiles for 64-bit Arm, against the libraries that tests/emulated/arm64-libraries unpacks in
# the folder ARM64_LIBRARIES. Programs that the build or ctest starts run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ARM64_LIBRARIES)

set(arm64_library_folder ${ARM64_LIBRARIES}/usr/lib/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH ${ARM64_LIBRARIES})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${ARM64_LIBRARIES}/usr/include)
set(ENV{PKG_CONFIG_LIBDIR} ${arm64_library_folder}/pkgconfig)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${ARM64_LIBRARIES})
set(CMAKE_CROSSCOMPILING_EMULATOR
  qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=${arm64_library_folder})
