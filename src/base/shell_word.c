#include "base/shell_word.h"

#include "base/escape.h"

/* Quotes and backslashes go in octal too, so a shell without $'...' still reads a single word. */
static recut_status append_with_escapes(buffer *out, slice text, recut_error *err) {
    TRY(buffer_printf(out, err, "$'"));
    for (size_t at = 0; at < text.length;) {
        size_t length = printable_length(text.data + at, text.length - at);
        bool is_plain = length > 0 && text.data[at] != '\'' && text.data[at] != '\\';
        TRY(is_plain ? buffer_append(out, text.data + at, length, err)
                     : buffer_printf(out, err, "\\%03o", text.data[at]));
        at += is_plain ? length : 1;
    }
    return buffer_printf(out, err, "'");
}

recut_status shell_append_word(buffer *out, const char *text, recut_error *err) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./,:+@-";
    slice word = slice_of(text);
    if (word.length > 0 && strspn(text, plain) == word.length) {
        return buffer_printf(out, err, "%s", text);
    }
    for (size_t at = 0, length = 0; at < word.length; at += length) {
        if ((length = printable_length(word.data + at, word.length - at)) == 0) {
            return append_with_escapes(out, word, err);
        }
    }
    TRY(buffer_printf(out, err, "'"));
    for (; *text != '\0'; text++) {
        TRY(*text == '\'' ? buffer_printf(out, err, "'\\''") : buffer_append(out, text, 1, err));
    }
    return buffer_printf(out, err, "'");
}
