/* Users' text made fit for a message: control codes and invalid UTF-8 are escaped, and long text is cut. */
#ifndef RECUT_BASE_ESCAPE_H
#define RECUT_BASE_ESCAPE_H

#include <stddef.h>
#include <string.h>

typedef struct {
    char text[1024];
} escaped_text;

/* The length of the character at BYTES, or 0 if it is invalid, cut short or a control code. */
size_t printable_length(const void *bytes, size_t available);

/* Shows the characters that start within the first MOST bytes, then "..." if any are left. */
escaped_text escaped_excerpt(const void *bytes, size_t length, size_t most);

/* Each result lasts until the end of the statement. */
#define ESCAPED_BYTES(bytes, length) (escaped_excerpt(bytes, length, sizeof(escaped_text)).text)
#define ESCAPED(string) ESCAPED_BYTES(string, strlen(string))

#endif
