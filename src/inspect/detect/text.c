#include "inspect/detect/text.h"

#include "base/escape.h"

#include <stdio.h>
#include <stdlib.h>

size_t occurrences(slice text, slice part) {
    size_t count = 0;
    for (const uint8_t *at;
         text.length > 0 && (at = memmem(text.data, text.length, part.data, part.length)) != NULL; count++) {
        text = slice_from(text, (size_t)(at - text.data) + part.length);
    }
    return count;
}

/* A few codes serve as separators or start colours. Binary data has many, or is full of NULs. */
bool looks_binary(slice bytes) {
    size_t counts[0x80] = {0};
    size_t length = min_size(bytes.length, GLANCE_BYTES);
    size_t kinds = 0;
    size_t total = 0;
    for (size_t i = 0; i < length; i++) {
        if (is_control_code(bytes.data[i])) {
            kinds += counts[bytes.data[i]]++ == 0;
            total++;
        }
    }
    return (kinds > 8 && percent(total, length) >= 2) || percent(counts[0], length) >= 25;
}

void histogram_add(histogram *h, slice text) {
    size_t at = 0;
    while (at < h->count && !slice_equal(h->items[at].text, text)) {
        at++;
    }
    if (at < h->count) {
        h->items[at].count++;
    } else if (at < COUNT_OF(h->items)) {
        h->items[h->count++] = (struct counted_text){text, 1};
    }
}

static int compare_counts(const void *first, const void *second) {
    const struct counted_text *a = first;
    const struct counted_text *b = second;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    if (a->text.length != b->text.length) {
        return a->text.length > b->text.length ? -1 : 1;
    }
    return memcmp(a->text.data, b->text.data, a->text.length);
}

void histogram_sort(histogram *h) {
    qsort(h->items, h->count, sizeof h->items[0], compare_counts);
}

spelled_bytes bytes_spelled(slice bytes) {
    spelled_bytes spelled = {""};
    size_t used = 0;
    for (size_t at = 0; at < bytes.length && used + sizeof "\\xHH" <= sizeof spelled.text;) {
        uint8_t byte = bytes.data[at];
        size_t length = printable_length(bytes.data + at, bytes.length - at);
        char *end = spelled.text + used;
        if (byte == '\\' && at + 1 < bytes.length && bytes.data[at + 1] != 'N') {
            used += (size_t)sprintf(end, "\\\\");
        } else if (length > 0) {
            used += (size_t)sprintf(end, "%.*s", (int)length, (const char *)bytes.data + at);
        } else if (is_one_of(byte, "\n\r\t")) {
            used += (size_t)sprintf(end, "\\%c", byte == '\n' ? 'n' : byte == '\r' ? 'r' : 't');
        } else {
            used += (size_t)sprintf(end, "\\x%02x", byte);
        }
        at += max_size(length, 1);
    }
    return spelled;
}
