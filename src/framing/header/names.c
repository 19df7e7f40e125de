#include "framing/header/names.h"

#include "base/ascii.h"
#include "base/tally.h"
#include "base/utf8.h"

bool is_listed(slice text, const char *const *words) {
    while (*words != NULL && !equal_in_any_case(text, slice_of(*words))) {
        words++;
    }
    return *words != NULL;
}

static size_t after_digits(slice text, size_t at, const char *others) {
    while (at < text.length && (is_digit(text.data[at]) || is_one_of(text.data[at], others))) {
        at++;
    }
    return at;
}

static size_t count_digits(slice text) {
    size_t digits = 0;
    for (size_t i = 0; i < text.length; i++) {
        digits += is_digit(text.data[i]);
    }
    return digits;
}

static bool is_number(slice text) {
    size_t at = after_digits(text, text.length > 0 && is_one_of(text.data[0], "+-"), ".,");
    bool has_digits = count_digits((slice){text.data, at}) > 0;
    if (at + 1 < text.length && is_one_of(text.data[at], "eE") && is_digit(text.data[text.length - 1])) {
        at = after_digits(text, at + 1 + is_one_of(text.data[at + 1], "+-"), "");
    }
    return has_digits && at == text.length;
}

static bool is_amount(slice text) {
    for (const char *const *unit = NAMES("$", "-$", "%", "€", "£", "¥"); *unit != NULL; unit++) {
        size_t length = strlen(*unit);
        if (text.length > length) {
            bool leads = memcmp(text.data, *unit, length) == 0;
            if ((leads || memcmp(text.data + text.length - length, *unit, length) == 0) &&
                is_number(without_white_space((slice){text.data + leads * length, text.length - length}))) {
                return true;
            }
        }
    }
    return false;
}

/* Groups of digits, among which only the words of dates stand. Two short groups, as in 0-4, are a range. */
static bool is_date(slice text) {
    size_t groups = 0;
    for (size_t at = 0, end = 0; at < text.length; at = max_size(end, at + 1)) {
        end = after_digits(text, at, "");
        groups += end > at;
        if (end > at || is_one_of(text.data[at], "+-.,:/ ")) {
            continue;
        }
        while (end < text.length && is_letter(text.data[end])) {
            end++;
        }
        slice word = {text.data + at, end - at};
        bool is_month =
            is_listed(word, NAMES("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov",
                                  "dec", "january", "february", "march", "april", "june", "july", "august",
                                  "september", "october", "november", "december"));
        if (!is_month && !(groups > 0 && is_listed(word, NAMES("T", "Z", "AM", "PM", "UTC", "GMT")))) {
            return false;
        }
        groups += is_month;
    }
    return count_digits(text) >= 3 &&
           (groups >= 3 || (groups == 2 && (count_digits(text) >= 6 || memchr(text.data, ':', text.length))));
}

look look_of(slice value) {
    if (is_number(value)) {
        return LOOKS_NUMBER;
    }
    if (count_digits(value) > 0) {
        return is_amount(value) ? LOOKS_AMOUNT : is_date(value) ? LOOKS_DATE : LOOKS_WORD;
    }
    if (value.length > strlen("false")) {
        return LOOKS_WORD;
    }
    return is_listed(value, NAMES("", "\\N", "NULL", "NA", "N/A", "#N/A", "NaN", "None", "-", ".", "?", "inf",
                                  "-inf"))
               ? LOOKS_MISSING
           : is_listed(value, NAMES("true", "false")) ? LOOKS_TRUTH
                                                      : LOOKS_WORD;
}

static bool is_year(slice text) {
    return text.length == 4 && count_digits(text) == 4 && memcmp(text.data, "1700", 4) >= 0 &&
           memcmp(text.data, "2100", 4) <= 0;
}

/* Its last word is one that often names a column and is seldom a value. */
static bool is_usual_name(slice name) {
    size_t at = name.length;
    while (at > 0 && !is_one_of(name.data[at - 1], " _-.#") &&
           !(at < name.length && name.data[at] >= 'A' && name.data[at] <= 'Z' && name.data[at - 1] >= 'a')) {
        at--;
    }
    size_t words = 1;
    for (size_t i = 0; i < name.length; i++) {
        words += name.data[i] == ' ';
    }
    return words <= 2 &&
           is_listed((slice){name.data + at, name.length - at},
                     NAMES("id", "name", "title", "type", "code", "date", "time", "key", "value", "text",
                           "label", "city", "country", "state", "address", "email", "phone", "description",
                           "note", "notes", "comment", "status", "category", "url", "username", "source",
                           "target", "question", "answer", "author", "department", "message"));
}

typedef struct {
    slice text;
    bool is_quoted;
} cell;

/* Moves *REST past its first field. Its data is NULL once the row has ended. */
static cell take_cell(const csv_dialect *d, slice *rest) {
    if (rest->data == NULL) {
        return (cell){slice_of(""), false};
    }
    csv_field read = csv_read_column(d, *rest, 0);
    slice text = without_white_space((slice){rest->data, read.end});
    *rest =
        read.ending == CSV_AT_SEP ? (slice){rest->data + read.next, rest->length - read.next} : (slice){0};
    bool is_quoted = text.length >= 2 && text.data[0] == d->quote && text.data[text.length - 1] == d->quote;
    return (cell){is_quoted ? without_white_space((slice){text.data + 1, text.length - 2}) : text, is_quoted};
}

/* The counts are of the values under the top one that are not missing. */
typedef struct {
    cell top;
    slice second;
    size_t values, with_look[LOOKS];
    size_t years, quoted, with_digits, like_top, like_second, as_long, capitalised;
} column;

static bool is_capitalised(slice value) {
    return value.data[0] < 'a' || value.data[0] > 'z';
}

static void add_value(column *c, cell under) {
    slice value = under.text;
    look kind = look_of(value);
    if (kind == LOOKS_MISSING) {
        return;
    }
    c->second = c->values++ == 0 ? value : c->second;
    c->with_look[kind]++;
    c->years += is_year(value);
    c->quoted += under.is_quoted;
    c->with_digits += count_digits(value) > 0 || memchr(value.data, '@', value.length) != NULL;
    /* Text that was masked for its encoding is all alike. */
    c->like_top += slice_equal(value, c->top.text) && !holds(value, slice_of("\xEF\xBF\xBD"));
    c->like_second += slice_equal(value, c->second);
    c->as_long += value.length == c->second.length;
    c->capitalised += is_capitalised(value);
}

static look type_of(const column *c) {
    look kind = LOOKS - 1;
    while (kind > LOOKS_WORD && 2 * c->with_look[kind] <= c->values) {
        kind--;
    }
    return kind;
}

static int vote_of_text(const column *c, look top) {
    slice name = c->top.text;
    if (c->like_top > 0 || top != LOOKS_WORD) {
        return -2;
    }
    if (is_usual_name(name)) {
        return 2;
    }
    if (c->values > 0 && c->with_digits == c->values) {
        return count_digits(name) > 0 ? -1 : 1;
    }
    bool stands_out = (c->as_long == c->values && name.length != c->second.length) ||
                      (c->capitalised == c->values && !is_capitalised(name)) || c->like_second >= 4;
    return stands_out && c->values >= 2;
}

/* With no row under it, a value must speak for itself. */
static void weigh_column(const column *c, bool is_alone, name_evidence *e) {
    look top = look_of(c->top.text);
    look type = is_alone && top == LOOKS_NUMBER ? top : type_of(c);
    if (c->top.text.length == 0) {
        return;
    }
    e->has_word |= top == LOOKS_WORD;
    if (type == LOOKS_WORD) {
        e->text_votes += vote_of_text(c, top);
    } else if (top == LOOKS_WORD) {
        e->words += c->like_top == 0;
    } else if (top == type && c->top.is_quoted && c->quoted == 0 && !is_alone) {
        e->words++;
    } else if (top == type && !(is_year(c->top.text) && (is_alone || c->years < c->values))) {
        e->values++;
        e->years += is_year(c->top.text);
    } else {
        e->labels += top != LOOKS_MISSING;
    }
}

/* The names that programs give where there are none: 0,1,2 and so on, or nothing above the row labels. Years
 * that rise from column to column are names too, whatever stands under them. */
typedef struct {
    size_t filled, counted, rising;
    slice last;
    bool has_corner;
} series;

static void follow_series(series *s, const column *c, bool is_first, size_t rows) {
    slice top = c->top.text;
    char next[24];
    s->counted += slice_equal(top, (slice){(uint8_t *)next, (size_t)(put_decimal(next, s->counted) - next)});
    s->rising += is_year(top) && is_year(s->last) && memcmp(s->last.data, top.data, top.length) < 0;
    s->filled += top.length > 0;
    s->last = top;
    s->has_corner |= is_first && top.length == 0 && rows > 0 && c->values == rows;
}

static bool is_series(const series *s) {
    return s->has_corner || s->counted >= 3 || (s->counted == 2 && s->filled == 2) || s->rising >= 2;
}

name_evidence weigh_names(const csv_dialect *d, const uint8_t *bytes, const span *rows, size_t count) {
    enum { ENOUGH_WORDS = 3, ENOUGH_COLUMNS = 65536 };
    slice rests[HEADER_SAMPLE_ROWS];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        rests[kept] = (slice){bytes + rows[i].begin, rows[i].end - rows[i].begin};
        kept += i == 0 || !repeats_names(d, rests[0], rests[kept]);
    }
    name_evidence e = {0};
    series names = {0};
    for (size_t place = 0;
         kept > 0 && rests[0].data != NULL && e.words < ENOUGH_WORDS && place < ENOUGH_COLUMNS; place++) {
        column c = {.top = take_cell(d, &rests[0])};
        for (size_t i = 1; i < kept; i++) {
            add_value(&c, take_cell(d, &rests[i]));
        }
        weigh_column(&c, kept == 1, &e);
        follow_series(&names, &c, place == 0, kept - 1);
    }
    if (is_series(&names)) {
        e.labels += e.values;
        e.values = 0;
    }
    return e;
}

static size_t after_decoration(const csv_dialect *d, slice row, size_t at) {
    while (at < row.length &&
           (row.data[at] == d->quote || (row.data[at] == ' ' && !starts_with(d->sep, slice_of(" "))))) {
        at++;
    }
    return at;
}

void mark_starts_of_repeats(const csv_dialect *d, slice header, bool starts[UINT8_MAX + 1]) {
    const size_t at = after_decoration(d, header, 0);
    starts[' '] = starts[(uint8_t)d->quote] = starts[(uint8_t)UTF8_MARK[0]] = true;
    starts[at < header.length ? header.data[at] : ' '] = true;
}

bool repeats_names(const csv_dialect *d, slice header, slice row) {
    size_t in_row = starts_with(row, slice_of(UTF8_MARK)) ? strlen(UTF8_MARK) : 0;
    for (size_t at = 0;; at++, in_row++) {
        at = after_decoration(d, header, at);
        in_row = after_decoration(d, row, in_row);
        if (at == header.length || in_row == row.length || header.data[at] != row.data[in_row]) {
            return at == header.length && in_row == row.length;
        }
    }
}
