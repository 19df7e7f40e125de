#include "fields/widths/layout.h"

#include "base/diagnostic.h"
#include "base/escape.h"

typedef struct {
    slice text, name;
    bool has_colon;
    size_t width; /* 0 if it is none */
} list_item;

static size_t parse_width(slice text) {
    if (slice_equal(text, slice_of("*"))) {
        return WIDTH_OF_REST;
    }
    size_t width = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!is_digit(text.data[i]) || (width = 10 * width + (text.data[i] - '0')) > GIB) {
            return 0;
        }
    }
    return width;
}

/* The data of *REST is NULL after the last. A name may hold colons. */
static list_item take_item(slice *rest) {
    const uint8_t *comma = memchr(rest->data, ',', rest->length);
    const slice text = {rest->data, comma != NULL ? (size_t)(comma - rest->data) : rest->length};
    *rest = comma != NULL ? slice_from(*rest, text.length + 1) : (slice){0};
    const uint8_t *colon = memrchr(text.data, ':', text.length);
    const size_t named = colon != NULL ? (size_t)(colon - text.data) : 0;
    return (list_item){text, without_white_space((slice){text.data, named}), colon != NULL,
                       parse_width(without_white_space(slice_from(text, named + (colon != NULL))))};
}

recut_status width_layout_parse(slice list, width_layout *layout, recut_error *err) {
    for (slice rest = list; rest.data != NULL;) {
        layout->has_names |= take_item(&rest).name.length > 0;
    }
    size_t gap = 0;
    for (slice rest = list; rest.data != NULL;) {
        const list_item item = take_item(&rest);
        if (item.width == 0 || (item.width == WIDTH_OF_REST && rest.data != NULL)) {
            return FAIL_AS(err, WIDTH_MALFORMED, NULL, ESCAPED_BYTES(item.text.data, item.text.length));
        }
        layout->total += item.width;
        if (item.name.length == 0 && (item.has_colon || layout->has_names)) {
            gap += item.width;
            continue;
        }
        TRY(ARRAY_APPEND(layout->columns, (&(fixed_column){gap, item.width, item.name}), err));
        gap = 0;
    }
    return ARRAY_COUNT(layout->columns) > 0 ? RECUT_OK : FAIL_AS(err, WIDTHS_KEEP_NOTHING, NULL);
}
