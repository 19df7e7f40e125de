#include "hadoop_streaming/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Takes over TEXT, even if it fails. */
static recut_status adopt(words *w, buffer *text, recut_error *err) {
    recut_status status = ARRAY_RESERVE(w->pointers, 2, err);
    if (status != RECUT_OK) {
        buffer_free(text);
        return status;
    }
    text->data[text->length] = '\0';
    char **end = words_array(w) + words_count(w);
    end[0] = (char *)text->data;
    end[1] = NULL;
    w->pointers.bytes.length += sizeof(char *);
    return RECUT_OK;
}

recut_status words_add(words *w, const char *text, size_t length, recut_error *err) {
    buffer copy = {0};
    TRY(buffer_append(&copy, text, length, err));
    return adopt(w, &copy, err);
}

recut_status words_printf(words *w, recut_error *err, const char *format, ...) {
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    TRY(buffer_reserve(&text, length, err));
    va_start(arguments, format);
    vsnprintf((char *)text.data, length + 1, format, arguments);
    va_end(arguments);
    text.length = length;
    return adopt(w, &text, err);
}

recut_status words_add_pieces(words *w, const char *text, const char *separators, recut_error *err) {
    for (text += strspn(text, separators); *text != '\0'; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        TRY(words_add(w, text, length, err));
        text += length;
    }
    return RECUT_OK;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void words_sort(words *w) {
    if (words_count(w) > 1) {
        qsort(words_array(w), words_count(w), sizeof(char *), compare_words);
    }
}

void words_free(words *w) {
    for (size_t i = 0; i < words_count(w); i++) {
        free(words_array(w)[i]);
    }
    buffer_free(&w->pointers.bytes);
}
