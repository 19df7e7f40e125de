#include "verbs/number.h"

#include "shuffle/key_order.h"

recut_status sort_marks_read(const recut_options *options, number_marks *notation, recut_error *err) {
    spelling s;
    TRY(spelling_read(options, &s, err));
    *notation =
        s.has_given_marks && s.marks.thousands.length == 0 ? marks_with_groups(s.marks.decimal) : s.marks;
    return RECUT_OK;
}

/* Whether more of a list or a version follows, as after 3,5 in 3,5,7. */
static bool goes_on(slice rest) {
    return rest.length > 1 && (rest.data[0] == '.' || rest.data[0] == ',') && rest.data[1] != ' ';
}

/* A space also parts a number from the next, as in the lines of uniq -c. So it counts only in a whole field.
 */
static bool is_longer_in_another_spelling(slice text, size_t length, bool is_field) {
    static const char *const groupings[] = {"", ",", ".", "'", "\u2019", "\u00a0", "\u202f", " "};
    for (const char *decimal = ".,"; *decimal != '\0'; decimal++) {
        for (size_t i = 0; i < COUNT_OF(groupings); i++) {
            numeral n;
            size_t other = groupings[i][0] == *decimal
                               ? 0
                               : numeral_scan_start(
                                     text, &(number_marks){(uint8_t)*decimal, slice_of(groupings[i])}, &n);
            bool ends =
                groupings[i][0] == ' ' ? is_field && other == text.length : !goes_on(slice_from(text, other));
            if (other > length && is_digit(text.data[other - 1]) && ends) {
                return true;
            }
        }
    }
    return false;
}

static bool is_cut_short(slice text, size_t length, const number_marks *notation, bool is_field) {
    slice rest = slice_from(text, length);
    bool may_be_mark = rest.length > 1 &&
                       (rest.data[0] >= 0x80 || (is_digit(rest.data[1]) &&
                                                 strchr(is_field ? ",.'_ " : ",.'_", rest.data[0]) != NULL));
    if (!may_be_mark) {
        return false;
    }
    size_t mark = notation->thousands.length;
    bool has_odd_group = mark > 0 && length > 0 && rest.length > mark && rest.data[0] != ' ' &&
                         starts_with(rest, notation->thousands) && is_digit(rest.data[mark]);
    return has_odd_group || is_longer_in_another_spelling(text, length, is_field);
}

recut_status append_leading_number(slice text, const number_marks *notation, bool is_field, buffer *key,
                                   slice *taken, recut_error *err) {
    while (text.length > 0 && (text.data[0] == ' ' || text.data[0] == '\t')) {
        text = slice_from(text, 1);
    }
    numeral n;
    *taken = (slice){text.data, numeral_scan_start(text, notation, &n)};
    if (is_cut_short(text, taken->length, notation, is_field)) {
        return RECUT_END;
    }
    return taken->length > 0 ? key_append_scaled(key, n.negative, n.whole, n.fraction,
                                                 n.exponent + (int64_t)n.fraction.length, err)
                             : key_append_decimal(key, false, *taken, *taken, err);
}
