/* What a table's values look like, and whether its first row names them. */
#include "inspect/detect/table.h"

#include <strings.h>

enum { MOST_COLUMNS = 64, LONGEST_NAME = 80 };

typedef struct {
    slice first; /* the value in the first row */
    size_t values, typed, with_digits, like_first, like_second, as_long, capitalised;
    slice second;
} column;

static bool is_word(slice text, const char *const *words) {
    while (*words != NULL && !(strlen(*words) == text.length &&
                               strncasecmp(*words, (const char *)text.data, text.length) == 0)) {
        words++;
    }
    return *words != NULL;
}

static bool is_missing(slice value) {
    return value.length == 0 ||
           is_word(value, NAMES("\\N", "NULL", "NA", "N/A", "NaN", "None", "-", ".", "?"));
}

/* A number, date, time or truth value, in any of their usual spellings. */
static bool is_typed(slice value) {
    size_t digits = 0;
    size_t others = 0;
    for (size_t i = 0; i < value.length; i++) {
        digits += is_digit(value.data[i]);
        others += !is_digit(value.data[i]) && !is_one_of(value.data[i], "+-.,:/ %$") &&
                  !(digits > 0 && is_one_of(value.data[i], "eETZ"));
    }
    return (digits > 0 && others == 0) || is_word(value, NAMES("true", "false"));
}

static bool has_digit(slice value) {
    size_t at = 0;
    while (at < value.length && !is_digit(value.data[at])) {
        at++;
    }
    return at < value.length;
}

/* Its last word is one that often names a column and is seldom a value. */
static bool is_usual_name(slice name) {
    size_t at = name.length;
    while (
        at > 0 && !is_one_of(name.data[at - 1], " _-.#") &&
        !(at < name.length && name.data[at] < 'a' && name.data[at - 1] >= 'a' && is_letter(name.data[at]))) {
        at--;
    }
    size_t words = 1;
    for (size_t i = 0; i < name.length; i++) {
        words += name.data[i] == ' ';
    }
    return words <= 2 &&
           is_word(slice_from(name, at),
                   NAMES("id", "name", "title", "type", "code", "date", "time", "key", "value", "text",
                         "label", "city", "country", "state", "address", "email", "phone", "description",
                         "note", "notes", "comment", "status", "category", "url", "username", "source",
                         "target", "question", "answer", "author", "department", "message"));
}

static bool is_capitalised(slice value) {
    return value.data[0] < 'a' || value.data[0] > 'z';
}

static bool is_code(slice text) {
    size_t at = 0;
    while (at < text.length && !is_one_of(text.data[at], "{};=\\")) {
        at++;
    }
    return at < text.length;
}

static int vote_of(const column *c) {
    slice name = c->first;
    if (c->values == 0 || name.length == 0) {
        return 0;
    }
    if (name.length > LONGEST_NAME || is_code(name) || is_missing(name) ||
        2 * c->like_first > c->values + 1) {
        return -2;
    }
    if (percent(c->typed, c->values) >= 80) {
        return is_typed(name) ? -2 : 3;
    }
    if (c->like_first > 0 || is_typed(name)) {
        return -2;
    }
    if (is_usual_name(name)) {
        return 2;
    }
    if (c->with_digits == c->values) {
        return has_digit(name) ? -1 : 1;
    }
    bool stands_out = (c->as_long == c->values && name.length != c->second.length) ||
                      (c->capitalised == c->values && !is_capitalised(name)) || c->like_second >= 4;
    return stands_out && c->values >= 2;
}

static void add_value(column *c, slice value) {
    if (is_missing(value)) {
        return;
    }
    c->second = c->values++ == 0 ? value : c->second;
    c->typed += is_typed(value);
    c->with_digits += has_digit(value) || holds(value, slice_of("@"));
    c->like_first += slice_equal(value, c->first) &&
                     !holds(value, slice_of("\xEF\xBF\xBD")); /* masked text is all alike */
    c->like_second += slice_equal(value, c->second);
    c->as_long += value.length == c->second.length;
    c->capitalised += is_capitalised(value);
}

static bool has_open_bracket(slice text) {
    int depth = 0;
    for (size_t i = 0; i < text.length; i++) {
        depth += is_one_of(text.data[i], "([{") - is_one_of(text.data[i], ")]}");
    }
    return depth != 0;
}

/* Such as the years above a time series, which rise from each column to the next. */
static bool continues_series(const column *c) {
    slice a = c[-1].first;
    slice b = c->first;
    bool starts_with_year =
        b.length >= 4 && (starts_with(b, slice_of("19")) || starts_with(b, slice_of("20")));
    return starts_with_year && is_typed(b) && a.length == b.length && memcmp(a.data, b.data, b.length) < 0 &&
           c->as_long * (c->second.length == b.length && c->second.data[0] == b.data[0]) < c->values;
}

column_survey table_survey_columns(const table_reading *t) {
    column columns[MOST_COLUMNS] = {0};
    column_survey survey = {.columns = min_size(t->width, MOST_COLUMNS)};
    size_t separators = 0;
    size_t spaces = 0;
    size_t bracket_rows = 0;
    for (size_t r = 0; r < t->listed; r++) {
        slice row = {t->bytes.data, t->rows[r].end};
        csv_field field = {.ending = CSV_AT_SEP, .next = t->rows[r].begin};
        bool divides_brackets = false;
        for (size_t i = 0; i < survey.columns && field.ending == CSV_AT_SEP; i++) {
            size_t at = field.next;
            field = csv_read_field(&t->dialect, row, at, true);
            slice value = without_white_space((slice){row.data + at, field.end - at});
            separators += i > 0;
            spaces += i > 0 && field.end > at && row.data[at] == ' ';
            if (value.length >= 2 && value.data[0] == t->dialect.quote) {
                value = (slice){value.data + 1, value.length - 2};
            } else {
                divides_brackets |= has_open_bracket(value);
            }
            survey.longest_value = max_size(survey.longest_value, value.length);
            if (r == 0) {
                columns[i].first = value;
            } else if (t->rows[r].width <= t->width) {
                add_value(&columns[i], value);
            }
        }
        bracket_rows += divides_brackets;
    }
    for (size_t i = 0; i < survey.columns; i++) {
        const column *c = &columns[i];
        bool is_in_series =
            (i > 0 && continues_series(c)) || (i + 1 < survey.columns && continues_series(c + 1));
        survey.header_votes += is_in_series ? 1 : vote_of(c);
        survey.filled_columns += c->values > 0 || c->first.length > 0;
        survey.typed_columns += percent(c->typed, c->values) >= 80;
    }
    survey.is_spaced = percent(spaces, separators) >= 70;
    survey.divides_brackets = 2 * bracket_rows >= t->listed;
    return survey;
}
