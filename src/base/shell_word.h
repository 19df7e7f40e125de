/* Text as one word of a shell command. */
#ifndef RECUT_BASE_SHELL_WORD_H
#define RECUT_BASE_SHELL_WORD_H

#include "base/bytes.h"

/* No shell expands the word, and it holds no control code: those take the $'...' of bash, zsh, ksh and
 * POSIX.1-2024. Leaves a NUL after the length. */
recut_status shell_append_word(buffer *out, const char *text, recut_error *err);

#endif
