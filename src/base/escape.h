/* Users' text made fit for a message: control codes and invalid UTF-8 are escaped, and long text is cut. */
#ifndef RECUT_BASE_ESCAPE_H
#define RECUT_BASE_ESCAPE_H

#include <stddef.h>
#include <string.h>

typedef struct {
    char text[1024];
} escaped_text;

/* Shows the characters that start within the first MOST bytes, then "..." if any are left. */
escaped_text escaped_excerpt(const void *bytes, size_t length, size_t most);

/* Each result lasts until the end of the statement. */
#define ESCAPED_BYTES(bytes, length) (escaped_excerpt(bytes, length, sizeof(escaped_text)).text)
#define ESCAPED(string) ESCAPED_BYTES(string, strlen(string))

#endif
