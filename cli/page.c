#include "page.h"

#include "base/escape.h"
#include "base/platform/libc.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

enum { USUAL_WIDTH = 80, LEAST_WIDTH = 40, MOST_WIDTH = 120 };

void page_open(page *p) {
    struct winsize screen = {0};
    bool is_terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &screen) == 0;
    const char *terminal = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    *p = (page){.width = screen.ws_col == 0 ? USUAL_WIDTH
                                            : min_size(max_size(screen.ws_col, LEAST_WIDTH), MOST_WIDTH),
                .has_bold = is_terminal && terminal != NULL && strcmp(terminal, "dumb") != 0 &&
                            (no_colour == NULL || no_colour[0] == '\0'),
                .unicode = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, NULL)};
    p->former = uselocale(p->unicode);
}

void page_close(page *p) {
    uselocale(p->former);
    if (p->unicode != NULL) {
        freelocale(p->unicode);
    }
    buffer_free(&p->text);
}

static void append(page *p, slice bytes) {
    if (p->status == RECUT_OK) {
        p->status = buffer_append(&p->text, bytes.data, bytes.length, &(recut_error){0});
    }
}

/* One character, or the escape of one byte. */
typedef struct {
    char text[8];
    size_t taken, width;
} glyph;

static glyph glyph_at(slice text, size_t at) {
    size_t length = printable_length(text.data + at, text.length - at);
    glyph g = {.taken = max_size(length, 1), .width = 1};
    wchar_t character = 0;
    if (length == 0) {
        escaped_text escape = escaped_excerpt(text.data + at, 1, 1);
        g.width = strlen(escape.text);
        memcpy(g.text, escape.text, g.width);
    } else {
        memcpy(g.text, text.data + at, length);
        if (mbrtowc(&character, g.text, length, &(mbstate_t){0}) == length && wcwidth(character) >= 0) {
            g.width = (size_t)wcwidth(character);
        }
    }
    return g;
}

size_t page_width_of(slice text) {
    size_t width = 0;
    for (size_t at = 0; at < text.length;) {
        glyph g = glyph_at(text, at);
        width += g.width;
        at += g.taken;
    }
    return width;
}

void page_put_clipped(page *p, slice text, size_t most) {
    bool fits = page_width_of(text) <= most;
    size_t room = fits ? most : most - min_size(most, 1);
    for (size_t at = 0; at < text.length;) {
        glyph g = glyph_at(text, at);
        if (g.width > room) {
            break;
        }
        append(p, slice_of(g.text));
        p->column += g.width;
        room -= g.width;
        at += g.taken;
    }
    if (!fits) {
        append(p, slice_of("…"));
        p->column++;
    }
}

void page_put(page *p, const char *text) {
    page_put_clipped(p, slice_of(text), SIZE_MAX);
}

void page_put_bold(page *p, slice text) {
    append(p, slice_of(p->has_bold ? "\x1b[1m" : ""));
    page_put_clipped(p, text, SIZE_MAX);
    append(p, slice_of(p->has_bold ? "\x1b[m" : ""));
}

void page_put_wrapped(page *p, slice text) {
    size_t indent = p->column;
    for (size_t at = 0; at < text.length; at++) {
        const uint8_t *space = memchr(text.data + at, ' ', text.length - at);
        slice word = {text.data + at, space != NULL ? (size_t)(space - text.data) - at : text.length - at};
        if (p->column > indent && p->column + 1 + page_width_of(word) > p->width) {
            page_end_line(p);
        }
        page_move_to(p, p->column == 0 ? indent : p->column + (at > 0));
        page_put_clipped(p, word, SIZE_MAX);
        at += word.length;
    }
}

void page_move_to(page *p, size_t column) {
    for (; p->column < column; p->column++) {
        append(p, slice_of(" "));
    }
}

void page_end_line(page *p) {
    while (p->text.length > 0 && p->text.data[p->text.length - 1] == ' ') {
        p->text.length--;
    }
    append(p, slice_of("\n"));
    p->column = 0;
}
