#include "framing/csv/sep_judge.h"

enum { ROWS_JUDGED = 256, BYTES_SEARCHED = 8192, RUNS_TRIED = 3, MOST_CANDIDATES = 20 };

/* A candidate scores up to 100 for the evenness of its rows, and then these. */
enum {
    SHARE_OF_ODD_ROW = 60, /* percent, for a row that it divides into another number of fields */
    FOR_NO_ODD_ROW = 10,
    FOR_FIRST_ROW = 15,     /* a header is divided, and a title need not be */
    FOR_MARKED_HEADER = 10, /* a line such as #id,name is as wide as the rows */
    FOR_UNPRINTABLE = 20,   /* values seldom hold a tab or a control code */
    FOR_QUOTES = 12,        /* in proportion to the rows with a quoted field */
    FOR_EACH_COLUMN = 1,
    MOST_COLUMNS_SCORED = 7,
    AGAINST_TEXT = 15, /* in proportion to the places where it looks like a part of a value */
    AGAINST_ONLY_TEXT = 10,
    AGAINST_RARE = 10,
    MARGIN_OF_SURE = 8
};

/* In percent of the rows. */
enum { EVEN_ENOUGH = 80, EVEN_BEYOND_CHANCE = 95 };

typedef enum {
    USUAL,
    RARE,   /* text seldom holds it, and tables seldom use it */
    IN_TEXT /* much text holds it, so it is tried only if no other fits */
} sep_class;

typedef struct {
    size_t width, quoted;
    size_t in_prose, in_numbers; /* separators that stand as in "Lee, Ann", and as in 1,5 or 15:02 */
    bool is_sound;               /* its quotes are */
    bool splits_quotes;          /* a separator lies between quotes that open within a field */
    bool has_number;
    bool is_padded; /* spaces separate, and several stand in a row */
} judged_row;

typedef struct {
    slice sep;
    sep_class class;
    judged_row first;
    size_t width;  /* of most rows that it divides */
    size_t titles; /* rows above the first that it divides */
    size_t rows, divided, even, quoted, splitting, padded;
    size_t places, in_prose, in_numbers;
    bool has_marked_header, has_lone_number;
    int score; /* 0 unless it fits */
} candidate;

static uint8_t byte_at(slice bytes, size_t at) {
    return at < bytes.length ? bytes.data[at] : '\n';
}

static bool is_in_word(uint8_t byte) {
    return is_letter(byte) || byte >= 0x80;
}

static bool stands_in_prose(slice bytes, size_t at) {
    return is_one_of(bytes.data[at], ",;:") && is_in_word(byte_at(bytes, at - 1)) &&
           (byte_at(bytes, at + 1) == ' ' ? is_in_word(byte_at(bytes, at + 2))
                                          : starts_with(slice_from(bytes, at), slice_of("://")));
}

/* As the only comma of a number, or the first colon of a time. */
static bool stands_in_number(slice bytes, size_t at) {
    if (bytes.data[at] != ',' && bytes.data[at] != ':') {
        return false;
    }
    size_t begin = at;
    size_t end = at + 1;
    while (is_digit(byte_at(bytes, begin - 1))) {
        begin--;
    }
    while (is_digit(byte_at(bytes, end))) {
        end++;
    }
    uint8_t before = byte_at(bytes, begin - 1);
    return begin < at && end > at + 1 &&
           (bytes.data[at] == ',' ? !is_one_of(before, ",|") && !is_one_of(byte_at(bytes, end), ".,|")
                                  : end == at + 3 && before != ':');
}

static void look_at_field(const csv_dialect *d, slice text, judged_row *row) {
    row->has_number |= text.length > 0 && is_digit(text.data[0]);
    const uint8_t *quote =
        d->quote != CSV_NONE && text.length > 0 ? memchr(text.data, d->quote, text.length) : NULL;
    if (quote == text.data && quote != NULL) {
        row->quoted += text.length > 1 && text.data[text.length - 1] == d->quote;
    } else if (quote != NULL && is_one_of(quote[-1], " ,;\t|#")) {
        row->splits_quotes |= csv_find_closing_quote(d, text, (size_t)(quote - text.data) + 1) == text.length;
    }
}

/* Returns where the next row starts. Damaged quotes cost one line, and not the rest of the sample. */
static size_t read_row(const csv_dialect *d, slice bytes, size_t begin, bool final, judged_row *row) {
    *row = (judged_row){.is_sound = true};
    csv_field field = {.next = begin};
    do {
        size_t at = field.next;
        field = csv_read_field(d, bytes, at, final);
        row->width++;
        if (field.ending == CSV_RUNAWAY || (field.ending == CSV_IN_QUOTES && final)) {
            size_t length = 0;
            size_t end = csv_find_row_end(d, bytes, at, true, &length);
            row->is_sound = false;
            return end + length;
        }
        look_at_field(d, without_white_space((slice){bytes.data + at, field.end - at}), row);
        row->is_padded |= d->sep.data[0] == ' ' && field.end == at && field.ending == CSV_AT_SEP;
        if (field.ending == CSV_AT_SEP && d->sep.length == 1) {
            row->in_prose += stands_in_prose(bytes, field.end);
            row->in_numbers += stands_in_number(bytes, field.end);
        }
    } while (field.ending == CSV_AT_SEP);
    return field.next;
}

static void add_row(candidate *c, const judged_row *row) {
    c->has_lone_number |= c->rows > 0 && row->width == 1 && row->has_number;
    c->first = c->rows++ == 0 ? *row : c->first;
    c->divided += row->width > 1;
    c->titles += c->divided == 0;
    c->quoted += row->width > 1 && row->quoted > 0;
    c->splitting += row->width > 1 && row->splits_quotes;
    c->padded += row->is_padded;
    c->places += row->width - 1;
    c->in_prose += row->in_prose;
    c->in_numbers += row->in_numbers;
}

static void find_commonest_width(const size_t *widths, size_t count, candidate *c) {
    for (size_t i = 0; i < count && c->even <= count - i; i++) {
        size_t alike = 0;
        for (size_t j = i; j < count && widths[i] > 1 && widths[i] != c->width; j++) {
            alike += widths[j] == widths[i];
        }
        c->width = alike > c->even ? widths[i] : c->width;
        c->even = max_size(alike, c->even);
    }
}

static void measure(const csv_dialect *d, slice bytes, bool final, slice comment, candidate *c) {
    size_t widths[ROWS_JUDGED] = {0};
    size_t marked_width = 0;
    for (size_t at = 0; at < bytes.length && c->rows < ROWS_JUDGED;) {
        size_t begin = at;
        judged_row row;
        if (comment.length > 0 && starts_with(slice_from(bytes, at), comment)) {
            size_t length = 0;
            size_t end = csv_find_comment_end(d, bytes, at + comment.length, true, &length);
            read_row(d, (slice){bytes.data, end}, at, true, &row);
            marked_width = c->rows == 0 && d->comment.length == 0 ? row.width : marked_width;
            at = end + length;
            continue;
        }
        at = read_row(d, bytes, at, final, &row);
        bool is_cut_off = at == bytes.length && !final && c->rows > 0;
        if (!is_cut_off && without_white_space((slice){bytes.data + begin, at - begin}).length > 0) {
            widths[c->rows] = row.is_sound && !row.splits_quotes ? row.width : 0;
            add_row(c, &row);
        }
    }
    find_commonest_width(widths, c->rows, c);
    c->has_marked_header = c->width > 1 && marked_width == c->width;
}

static bool is_only_in_quotes(const candidate *c) {
    return 2 * c->splitting > c->divided;
}

/* One column of numbers with decimal commas, under its name. If each has a comma, they could as well be two
 * columns under a title. */
static bool is_only_in_numbers(const candidate *c) {
    return c->titles > 0 && c->has_lone_number && c->places > 0 && c->in_numbers == c->places;
}

static bool is_in_text(const candidate *c) {
    return 2 * (c->in_prose + c->in_numbers) >= c->divided;
}

static bool is_only_in_text(const candidate *c) {
    return c->in_prose + c->in_numbers == c->places;
}

static bool is_quoted_throughout(const candidate *c) {
    return c->divided == c->rows && percent(c->quoted, c->rows) >= EVEN_ENOUGH;
}

static bool fits(const candidate *c) {
    int even = percent(c->even, c->rows - c->titles);
    if (c->divided == 0 || is_only_in_quotes(c) || is_only_in_numbers(c)) {
        return false;
    }
    if (c->class == IN_TEXT) {
        return c->titles == 0 && !is_in_text(c) && (c->padded == 0 || is_quoted_throughout(c)) &&
               (even >= EVEN_BEYOND_CHANCE || is_quoted_throughout(c));
    }
    if (c->titles == 0) {
        return c->class == USUAL ? c->divided >= min_size(c->rows, 2) && 2 * c->divided >= c->rows
                                 : even >= EVEN_ENOUGH || (c->even >= 2 && c->even + 1 == c->rows);
    }
    /* Else it may be one column, whose values hold lists. */
    return c->even >= 2 && c->titles <= 2 * c->divided &&
           (even >= EVEN_ENOUGH || (c->class == USUAL && c->width >= 4 && 2 * even >= 100));
}

static int score_of(const candidate *c) {
    int score = (int)((100 * c->even + SHARE_OF_ODD_ROW * (c->divided - c->even)) / c->rows);
    score += c->even == c->rows ? FOR_NO_ODD_ROW : 0;
    score += c->first.width >= max_size(c->width, 2) ? FOR_FIRST_ROW : 0;
    score += c->has_marked_header ? FOR_MARKED_HEADER : 0;
    score += c->sep.data[0] < ' ' ? FOR_UNPRINTABLE : 0;
    score += (int)(FOR_QUOTES * c->quoted / c->rows);
    score += FOR_EACH_COLUMN * (int)min_size(c->width, MOST_COLUMNS_SCORED);
    score -= (int)(AGAINST_TEXT * (c->in_prose + c->in_numbers) / c->places);
    score -= is_only_in_text(c) ? AGAINST_ONLY_TEXT : 0;
    score -= c->class == RARE && (c->sep.length == 1 || c->width == 2) ? AGAINST_RARE : 0;
    return score > 0 ? score : 1;
}

typedef struct {
    csv_dialect dialect;
    slice bytes;
    bool final;
    candidate items[MOST_CANDIDATES];
    size_t count;
} contest;

static void enter(contest *t, slice sep, sep_class class, size_t reach) {
    csv_dialect *d = &t->dialect;
    candidate *c = &t->items[t->count++];
    *c = (candidate){.sep = sep, .class = class};
    if (sep.data[0] == d->quote || sep.data[0] == d->escape ||
        !holds((slice){t->bytes.data, min_size(t->bytes.length, reach)}, sep)) {
        t->count--;
        return;
    }
    csv_dialect_set_sep(d, sep);
    measure(d, t->bytes, t->final, d->comment.length > 0 ? d->comment : slice_of("#"), c);
    if (c->rows == 0 && d->comment.length == 0) {
        measure(d, t->bytes, t->final, (slice){0}, c);
    }
    c->score = fits(c) ? score_of(c) : 0;
}

static void enter_each(contest *t, const char *const *seps, sep_class class, size_t reach) {
    for (; *seps != NULL; seps++) {
        enter(t, slice_of(*seps), class, reach);
    }
}

/* The commonest; but Hive divides fields by 1, and the items in them by the next codes. ESC starts a colour.
 */
static slice control_code_in(slice bytes) {
    size_t counts[' '] = {0};
    const uint8_t *best = NULL;
    for (const uint8_t *at = bytes.data; at < bytes.data + bytes.length && counts[1] == 0; at++) {
        if (*at < ' ' && is_control_code(*at) && *at != 0x1B) {
            counts[*at]++;
            best = best == NULL || *at == 1 || counts[*at] > counts[*best] ? at : best;
        }
    }
    return (slice){best, best != NULL};
}

static void enter_unusual(contest *t) {
    slice start = {t->bytes.data, min_size(t->bytes.length, BYTES_SEARCHED)};
    slice code = control_code_in(start);
    if (code.length > 0) {
        enter(t, code, USUAL, BYTES_SEARCHED);
    }
    histogram runs;
    runs.count = 0;
    symbol_runs_count(start, &runs);
    for (size_t i = 0; i < min_size(runs.count, RUNS_TRIED); i++) {
        enter(t, runs.items[i].text, RARE, BYTES_SEARCHED);
    }
    enter_each(t, (const char *const[]){"~", "^", "¦", "§", "þ", "<SEP>", NULL}, RARE, BYTES_SEARCHED);
}

/* LONGER holds SHORTER. It is the separator if SHORTER never stands without it, as ~ in ~@~. A mark with only
 * one place in a row, or with a comma at one end, is more likely an empty field or the start of a value. */
static bool absorbs(const candidate *longer, const candidate *shorter) {
    slice mark = longer->sep;
    bool is_symmetric = mark.data[0] == mark.data[mark.length - 1] || mark.data[0] == '<';
    size_t pieces = occurrences(mark, shorter->sep);
    return (shorter->width - 1) == (longer->width - 1) * pieces && longer->even >= shorter->even &&
           (is_symmetric || !is_one_of(shorter->sep.data[0], ",;")) &&
           (longer->width > 2 || !longer->first.has_number || (is_symmetric && mark.length > 2));
}

/* Of two that fit, where one holds the other, only one stays. */
static void drop_pieces(contest *t) {
    for (candidate *longer = t->items; longer < t->items + t->count; longer++) {
        for (candidate *shorter = t->items; shorter < t->items + t->count; shorter++) {
            if (longer != shorter && longer->score > 0 && shorter->score > 0 &&
                holds(longer->sep, shorter->sep)) {
                bool wins = absorbs(longer, shorter) || (longer->even > shorter->even && longer->width > 2 &&
                                                         longer->titles <= shorter->titles);
                (wins ? shorter : longer)->score = 0;
            }
        }
    }
}

/* The one with the highest score, other than EXCEPT; of equals, the earlier. NULL if none fits. */
static const candidate *best_of(const contest *t, const candidate *except) {
    const candidate *best = NULL;
    for (const candidate *c = t->items; c < t->items + t->count; c++) {
        best = c != except && c->score > (best != NULL ? best->score : 0) ? c : best;
    }
    return best;
}

/* Whether one column could hardly look so by chance. */
static bool is_convincing(const candidate *c) {
    switch (c->class) {
    case USUAL:
        return true;
    case RARE:
        return c->titles == 0 ? c->width > 2 || (c->sep.length > 2 && c->rows > 1) || c->quoted > 0
                              : c->width > 3;
    default:
        return is_quoted_throughout(c) ||
               (c->width >= 4 && c->rows >= 3 && !c->first.has_number && c->even == c->rows);
    }
}

static const candidate *entry_of(const contest *t, const char *sep) {
    static const candidate absent;
    for (const candidate *c = t->items; c < t->items + t->count; c++) {
        if (slice_equal(c->sep, slice_of(sep))) {
            return c;
        }
    }
    return &absent;
}

/* One that divides the first row and some others, but too few: a table among notes, or one column. */
static const candidate *half_fitting(const contest *t) {
    for (const candidate *c = t->items; c < t->items + t->count; c++) {
        if (c->class == USUAL && c->titles == 0 && c->even >= 2 && !is_only_in_quotes(c)) {
            return c;
        }
    }
    return NULL;
}

static sep_judgement verdict_of(const contest *t) {
    const candidate *comma = entry_of(t, ",");
    const candidate *best = best_of(t, NULL);
    const candidate *rival = best_of(t, best);
    sep_judgement j = {.idle = slice_of(is_only_in_quotes(comma) || is_only_in_numbers(comma) ? ";" : ",")};
    if (best != NULL && !is_convincing(best)) {
        j.verdict = rival != NULL && is_convincing(rival) ? SEP_DOUBTFUL : SEP_FAINT;
    } else if (best != NULL) {
        bool is_close = rival != NULL && is_convincing(rival) && best->score < rival->score + MARGIN_OF_SURE;
        j.verdict = is_close ? SEP_DOUBTFUL : SEP_SURE;
    } else if ((best = half_fitting(t)) != NULL) {
        j.verdict = best == comma ? SEP_SURE : SEP_DOUBTFUL;
    } else {
        return j;
    }
    j.sep = best->sep;
    j.rival = j.verdict != SEP_DOUBTFUL ? (slice){0} : rival != NULL ? rival->sep : j.idle;
    j.is_usual = best->class == USUAL;
    return j;
}

sep_judgement csv_judge_sep(const csv_dialect *d, slice bytes, bool final, bool prefers_tab) {
    contest t = {.dialect = *d, .bytes = bytes, .final = final};
    enter(&t, slice_of("\t"), USUAL, SIZE_MAX);
    slice tab = slice_of("\t");
    if (prefers_tab && entry_of(&t, "\t")->score > 0) {
        return (sep_judgement){SEP_SURE, tab, .idle = tab, .is_usual = true};
    }
    enter_each(&t, (const char *const[]){",", ";", "|", NULL}, USUAL, SIZE_MAX);
    enter_unusual(&t);
    drop_pieces(&t);
    if (best_of(&t, NULL) == NULL) {
        enter_each(&t, (const char *const[]){"#", ":", " ", NULL}, IN_TEXT, BYTES_SEARCHED);
    }
    sep_judgement j = verdict_of(&t);
    const candidate *best = best_of(&t, NULL);
    /* The name gives way only to a separator that leaves no doubt. */
    if (prefers_tab && (best == NULL || best->titles > 0 || best->even < 2 || is_only_in_text(best) ||
                        j.verdict == SEP_FAINT)) {
        bool has_tabs = entry_of(&t, "\t")->divided > 0;
        return (sep_judgement){has_tabs ? SEP_SURE : SEP_NONE, has_tabs ? tab : (slice){0}, .idle = tab,
                               .is_usual = has_tabs};
    }
    return j;
}
