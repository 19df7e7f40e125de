#include "table/related_names.h"

#include "base/ascii.h"
#include "base/utf8.h"

/* File systems allow 255 bytes, and a number and two suffixes may follow. */
enum { LONGEST_STEM = 200 };

static slice cut_to_stem(slice name) {
    size_t length = min_size(name.length, LONGEST_STEM);
    while (length > 0 && length < name.length && utf8_is_continuation(name.data[length])) {
        length--;
    }
    return (slice){name.data, length};
}

recut_status related_name_join(slice outer, slice member, buffer *joined, recut_error *err) {
    outer = cut_to_stem(outer);
    joined->length = 0;
    TRY(buffer_append(joined, outer.data, outer.length, err));
    TRY(buffer_append(joined, "_", outer.length > 0, err));
    return buffer_append(joined, member.data, member.length, err);
}

/* TEXT is not empty. A byte that starts no character stands for itself, as U+FFFD. */
static uint32_t first_character(slice text, size_t *length) {
    *length = utf8_character_length(text.data, text.length);
    if (*length == 0 || *length > text.length) {
        *length = 1;
        return 0xFFFD;
    }
    uint32_t point = *length == 1 ? text.data[0] : text.data[0] & (0x7FU >> *length);
    for (size_t i = 1; i < *length; i++) {
        point = point << 6 | (text.data[i] & 0x3F);
    }
    return point;
}

/* Beyond ASCII, these are left out: control codes and the signs of Latin-1; the general punctuation, which
 * has the marks that are invisible or turn the text round; and the specials from the byte-order mark on. */
static bool suits_a_file_name(uint32_t point) {
    if (point < 0xC0) {
        return is_letter((uint8_t)point) || is_digit((uint8_t)point) || point == '-';
    }
    return (point < 0x2000 || point > 0x206F) && point != 0xFEFF && (point < 0xFFF0 || point > 0xFFFF);
}

recut_status related_names_add_stem(column_names *stems, slice name, recut_error *err) {
    uint8_t stem[LONGEST_STEM];
    size_t made = 0;
    size_t length = 0;
    for (name = cut_to_stem(name); name.length > 0; name = slice_from(name, length)) {
        const uint32_t point = first_character(name, &length);
        if (suits_a_file_name(point) && (made > 0 || point != '-')) {
            made += utf8_put(point, stem + made);
        } else if (made > 0) {
            stem[made++] = '_';
        }
    }
    return column_names_add(stems, made > 0 ? (slice){stem, made} : slice_of("list"), err);
}

/* For the Latin, Greek and Cyrillic alphabets. The result takes as many bytes of UTF-8. */
static uint32_t lower_case(uint32_t point) {
    static const struct {
        uint16_t first, last, step, distance;
    } capitals[] = {{'A', 'Z', 1, 32},     {0xC0, 0xD6, 1, 32},   {0xD8, 0xDE, 1, 32},  {0x100, 0x12E, 2, 1},
                    {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},  {0x14A, 0x176, 2, 1}, {0x179, 0x17D, 2, 1},
                    {0x391, 0x3AB, 1, 32}, {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32}};
    for (size_t i = 0; i < COUNT_OF(capitals) && point >= capitals[i].first; i++) {
        if (point <= capitals[i].last && (point - capitals[i].first) % capitals[i].step == 0) {
            return point + capitals[i].distance;
        }
    }
    return point;
}

static recut_status add_in_lower_case(column_names *names, slice name, recut_error *err) {
    TRY(column_names_add(names, name, err));
    uint8_t *copy = names->text.data + names->text.length - name.length;
    for (size_t at = 0, length = 0; at < name.length; at += length) {
        const uint32_t point = first_character(slice_from(name, at), &length);
        if (lower_case(point) != point) {
            utf8_put(lower_case(point), copy + at);
        }
    }
    return RECUT_OK;
}

static recut_status add_distinct(const column_names *names, column_names *lower, buffer *scratch,
                                 name_list *distinct, recut_error *err) {
    for (size_t i = 0; i < column_names_count(names); i++) {
        TRY(add_in_lower_case(lower, column_name(names, i), err));
    }
    TRY(column_names_make_distinct(lower, err));
    for (size_t i = 0; i < column_names_count(names); i++) {
        const slice name = column_name(names, i);
        const slice suffix = slice_from(column_name(lower, i), name.length);
        scratch->length = 0;
        TRY(buffer_append(scratch, name.data, name.length, err));
        TRY(buffer_append(scratch, suffix.data, suffix.length, err));
        TRY(name_list_add(distinct, buffer_slice(scratch), err));
    }
    return RECUT_OK;
}

recut_status related_names_make_distinct(const column_names *names, name_list *distinct, recut_error *err) {
    column_names lower = {0};
    buffer scratch = {0};
    recut_status status = add_distinct(names, &lower, &scratch, distinct, err);
    column_names_free(&lower);
    buffer_free(&scratch);
    return status;
}
