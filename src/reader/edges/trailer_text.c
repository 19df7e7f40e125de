#include "reader/edges/trailer_text.h"

#include "base/ascii.h"
#include "base/escape.h"
#include "framing/footer/scan.h"
#include "framing/footer/trailer.h"

#include <stdio.h>

trailer_counts counts_before(const edge_table *t, size_t first, size_t end, size_t row) {
    const framing *f = &t->input->framing;
    const uint64_t before = first > 0 ? edge_row_at(t->rows, first - 1)->index + 1 : 0;
    const uint64_t kept = end > 0 ? edge_row_at(t->rows, end - 1)->index + 1 : 0;
    return (trailer_counts){!t->rows->has_jumped, kept - before,
                            f->head_rows + edge_row_at(t->rows, row)->index + 1 + footer_records(f)};
}

static bool is_of_word(uint8_t byte) {
    return is_letter(byte) || byte >= 0x80;
}

slice first_word_of(slice text) {
    while (text.length > 0 && !is_of_word(text.data[0])) {
        text = slice_from(text, 1);
    }
    size_t length = 0;
    while (length < text.length && is_of_word(text.data[length])) {
        length++;
    }
    return (slice){text.data, length};
}

bool mentions_one_of(slice text, const char *const *words) {
    for (slice word; (word = first_word_of(text)).length > 0;) {
        if (is_listed(word, words)) {
            return true;
        }
        text = slice_from(text, (size_t)(word.data - text.data) + word.length);
    }
    return false;
}

static size_t digits_at(slice text, size_t at) {
    size_t end = at;
    while (end < text.length && is_digit(text.data[end])) {
        end++;
    }
    return end - at;
}

bool trailer_text_has_number(slice text) {
    size_t at = 0;
    while (at < text.length && !is_digit(text.data[at])) {
        at++;
    }
    return at < text.length;
}

typedef struct {
    const char *group; /* NULL if there is none */
    size_t begin, end;
    uint8_t mark; /* between its thousands, or 0 */
} count_place;

/* The parts of a date, a time or an amount are no counts. */
static bool is_joined(slice text, size_t begin, size_t end) {
    return (begin > 1 && is_one_of(text.data[begin - 1], "-/:.") && is_digit(text.data[begin - 2])) ||
           (end + 1 < text.length && is_one_of(text.data[end], "-/:.") && is_digit(text.data[end + 1]));
}

static count_place find_number(slice text, const char *group, uint64_t number) {
    for (size_t at = 0; at < text.length; at += max_size(digits_at(text, at), 1)) {
        count_place place = {group, at, at + digits_at(text, at), 0};
        while (place.end > at) {
            if (trailer_number_is((slice){text.data + at, place.end - at}, number) &&
                !is_joined(text, at, place.end)) {
                return place;
            }
            if (place.end - at > LONGEST_DECIMAL || place.end == text.length ||
                !is_one_of(text.data[place.end], ",.") || digits_at(text, place.end + 1) != 3) {
                break;
            }
            place.mark = text.data[place.end];
            place.end += strlen(",000");
        }
    }
    return (count_place){0};
}

static count_place find_count(slice text, trailer_counts counts) {
    const count_place place = counts.are_known ? find_number(text, "count", counts.count) : (count_place){0};
    return counts.are_known && place.group == NULL ? find_number(text, "total", counts.total) : place;
}

bool trailer_text_counts(slice text, trailer_counts counts) {
    return find_count(text, counts).group != NULL;
}

typedef struct {
    char *text;
    size_t length, room;
} pattern_text;

static void put(pattern_text *p, slice text) {
    if (p->length + text.length < p->room) {
        memcpy(p->text + p->length, text.data, text.length);
    }
    p->length += text.length;
}

/* Numbers and padding may differ from file to file. What cannot be typed matches anything. */
static void put_likeness(pattern_text *p, slice text) {
    const char *last = NULL;
    for (size_t at = 0, length = 0; at < text.length; at += max_size(length, 1)) {
        const uint8_t byte = text.data[at];
        length = printable_length(text.data + at, text.length - at);
        const char *class = is_digit(byte)         ? "\\d+"
                            : is_white_space(byte) ? "\\s+"
                            : length == 0 || starts_with(slice_from(text, at), slice_of("\xEF\xBF\xBD"))
                                ? ".*?"
                                : NULL;
        if (class == NULL) {
            put(p, slice_of(is_one_of(byte, "\\^$.|?*+()[]{}") ? "\\" : ""));
            put(p, (slice){text.data + at, length});
        } else if (last == NULL || strcmp(class, last) != 0) {
            put(p, slice_of(class));
        }
        last = class;
    }
}

/* Up to the end of its first word, less an s that a count of one would not have. */
static slice through_first_word(slice text) {
    const slice word = first_word_of(text);
    const size_t end = word.length > 0 ? (size_t)(word.data - text.data) + word.length : 0;
    return (slice){text.data, end - (word.length > 1 && word.data[word.length - 1] == 's')};
}

/* One that is near the count is most likely meant to be it, in a file that has lost or gained records. */
static count_place find_wrong_count(slice text, trailer_counts counts) {
    enum { LEEWAY = 100 };
    for (size_t at = 0; counts.are_known && at < text.length; at += max_size(digits_at(text, at), 1)) {
        const size_t end = at + digits_at(text, at);
        double number = 0;
        for (size_t i = at; i < end; i++) {
            number = 10 * number + (text.data[i] - '0');
        }
        if (end > at && !is_joined(text, at, end) && 2 * number >= (double)counts.count &&
            number <= (double)(2 * counts.count + LEEWAY)) {
            return (count_place){"count", at, end, 0};
        }
    }
    return (count_place){0};
}

bool trailer_text_pattern(slice text, trailer_counts counts, char *pattern, size_t room) {
    const bool counts_right = trailer_text_counts(text, counts);
    const count_place place = counts_right ? find_count(text, counts) : find_wrong_count(text, counts);
    const slice before = place.group != NULL ? (slice){text.data, place.begin} : through_first_word(text);
    pattern_text p = {pattern, 0, room};
    put(&p, slice_of("^"));
    put_likeness(&p, before);
    if (place.group != NULL) {
        char group[32];
        snprintf(group, sizeof group, place.mark != 0 ? "(?<%s>[\\d%c]*\\d)" : "(?<%s>\\d+)", place.group,
                 place.mark);
        put(&p, slice_of(group));
        put_likeness(&p, first_word_of(before).length == 0 ? through_first_word(slice_from(text, place.end))
                                                           : slice_of(""));
    }
    pattern[p.length < room && p.length > 1 ? p.length : 0] = '\0';
    return counts_right || !trailer_text_has_number(text);
}
