#include "inspect/detect/text.h"

#include <stdio.h>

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
    return (kinds > BINARY_KINDS && percent(total, length) >= BINARY_SHARE) ||
           percent(counts[0], length) >= BINARY_SHARE_OF_NULS;
}

escaped_text mark_named(slice mark) {
    static const struct {
        char byte;
        const char *name;
    } names[] = {{',', "commas"}, {'\t', "tabs"}, {';', "semicolons"}, {' ', "spaces"}, {':', "colons"}};
    escaped_text name;
    snprintf(name.text, sizeof name.text, "'%.200s'", escaped_excerpt(mark.data, mark.length, 24).text);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (mark.length == 1 && mark.data[0] == (uint8_t)names[i].byte) {
            snprintf(name.text, sizeof name.text, "%s", names[i].name);
        }
    }
    return name;
}
