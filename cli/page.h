/* Text laid out for a terminal, in which a character may take two columns or none. */
#ifndef RECUT_CLI_PAGE_H
#define RECUT_CLI_PAGE_H

#include "base/bytes.h"

#include <locale.h>

/* After a failure for memory, nothing more is added. */
typedef struct {
    buffer text;
    size_t width;
    size_t column; /* that the last line has reached */
    bool has_bold;
    locale_t unicode, former;
    recut_status status;
} page;

/* Takes the width and the use of bold from standard output, if that is a terminal. */
void page_open(page *p);
void page_close(page *p);

/* Control codes are shown as escapes, here and below. */
size_t page_width_of(slice text);

/* Adds as much as fits in MOST columns, with an ellipsis for the rest. */
void page_put_clipped(page *p, slice text, size_t most);

void page_put(page *p, const char *text);
void page_put_bold(page *p, slice text);

/* Breaks lines between words, and starts each at the current column. */
void page_put_wrapped(page *p, slice text);

/* Adds spaces up to COLUMN. */
void page_move_to(page *p, size_t column);

void page_end_line(page *p);

#endif
