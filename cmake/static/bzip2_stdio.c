/* Debian compiles libbz2.a for programs, not for shared libraries, so it reaches libc's standard streams in a
 * way that cannot be linked here. The build points it at these copies instead. */
#include <stdio.h>

FILE *bzip2_stdin, *bzip2_stdout, *bzip2_stderr;

__attribute__((constructor)) static void copy_standard_streams(void) {
    bzip2_stdin = stdin;
    bzip2_stdout = stdout;
    bzip2_stderr = stderr;
}
