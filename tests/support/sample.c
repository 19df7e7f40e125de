#include "support/sample.h"

#include "support/outcome.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_DESCRIBED = 2000 };

recut_options *sample_options(const sample *s) {
    recut_options *options = recut_options_new();
    buffer words = {0};
    add_text(&words, s->options);
    char *rest = s->options[0] != '\0' ? (char *)words.data : NULL;
    while (rest != NULL) {
        char *value = strsep(&rest, " ");
        const char *name = strsep(&value, "=");
        recut_error err;
        if (recut_options_set(options, name, value, &err) != RECUT_OK) {
            fprintf(stderr, "%s\n", err.text);
            abort();
        }
    }
    buffer_free(&words);
    return options;
}

static void add_literal(buffer *text, slice bytes) {
    static const char special[] = "\n\r\t\"\\";
    static const char letters[] = "nrt\"\\";
    add_text(text, "\"");
    for (size_t i = 0; i < min_size(bytes.length, MOST_DESCRIBED); i++) {
        uint8_t byte = bytes.data[i];
        const char *found = byte != 0 ? strchr(special, byte) : NULL;
        if (found != NULL) {
            ADD_FORMATTED(text, "\\%c", letters[found - special]);
        } else {
            ADD_FORMATTED(text, byte >= ' ' && byte < 0x7F ? "%c" : "\\%03o", byte);
        }
    }
    add_text(text, bytes.length > MOST_DESCRIBED ? "\"..." : "\"");
}

void sample_describe(const sample *s, buffer *text) {
    add_literal(text, slice_of(s->options));
    add_text(text, ", ");
    add_literal(text, s->bytes);
    ADD_FORMATTED(text, " (%zu bytes%s%s)", s->bytes.length, s->rejects ? ", with rejects" : "",
                  s->validated ? ", vetted" : "");
}
