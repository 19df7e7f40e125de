/* Which forms this folder uses. Each call that only Linux or glibc has is made here, beside a POSIX form that
 * keeps the same promises and may be slower. RECUT_POSIX_ONLY chooses those on Linux too, to test them. */
#ifndef RECUT_BASE_PLATFORM_SYSTEM_H
#define RECUT_BASE_PLATFORM_SYSTEM_H

#if defined(__linux__) && !defined(RECUT_POSIX_ONLY)
#define PLATFORM_LINUX 1
#else
#define PLATFORM_LINUX 0
#endif

#endif
