#include "table_files.h"

#include "support/outcome.h"

enum { COLUMNS = 3, SPELLINGS = 5, MOST_DEPTH = 3 };

/* The later values of a row are rare, and tend to widen its type. */
static const struct {
    bool is_json_literal;
    const char *values[SPELLINGS];
} scalars[] = {
    {true, {"1", "-20", "300", "9223372036854775807", "9223372036854775808"}},
    {true, {"2.5", "-0.125", "7", "1e22", "0.12345678901234567891"}},
    {true, {"true", "false", "true", "null", "1"}},
    {false, {"2024-02-29", "1969-12-31", "2024-01-31", "2024-01-31 10:00", "2023-02-29"}},
    {false, {"2024-01-31T10:00Z", "2024-01-31 10:00:01.5+05:30", "", "2024-01-31T10:00", "10:30:00"}},
    {false, {"03/04/2024", "01/02/2024", "13/04/2024", "04/13/2024", "31.01.2024"}},
    {false, {"7", " 8 ", "", "007", "NA"}},
    {false, {"1.200", "3.500", "987", "1.10", "NaN"}},
    {false, {"1,234", "7", "1,234,567", "1,5", "1.234,5"}},
    {false, {"31 Jan 2024", "1 Feb 2024 9:30 PM", "N/A", "2024/01/31", "31-Jan-24"}},
    {false, {"2024-01-31 10:00:00.123456789", "2024-01-31", "", "9999-12-31", "2024-01-31 10:00 UTC"}},
    {false, {"10:30:00", "9:30 PM", "NULL", "10:30", "2E10"}},
    {false, {"x", "é東😀", "a b", "", "\xff"}},
};

typedef struct {
    rng *d;
    table_syntax syntax;
    buffer *file;
} writer;

const char *random_table_value(rng *d) {
    size_t type = rng_below(d, COUNT_OF(scalars));
    return RNG_PICK(d, scalars[type].values);
}

static void add_scalar(const writer *w, size_t type) {
    const char *value = scalars[type].values[rng_below(w->d, rng_one_in(w->d, 12) ? SPELLINGS : 3)];
    if (w->syntax == TABLE_JSON && !scalars[type].is_json_literal) {
        ADD_FORMATTED(w->file, rng_one_in(w->d, 8) ? "\"%s\\n\\u00e9\"" : "\"%s\"", value);
    } else if (w->syntax == TABLE_CSV && rng_one_in(w->d, 4)) {
        ADD_FORMATTED(w->file, rng_one_in(w->d, 12) ? "\"%s,\n\"\"\"" : "\"%s\"", value);
    } else {
        static const char *const entities[] = {"&amp;", "&uuml;", "&zero;"};
        bool has_entity = w->syntax == TABLE_XML && rng_one_in(w->d, 20);
        ADD_FORMATTED(w->file, "%s%s", value, has_entity ? RNG_PICK(w->d, entities) : "");
    }
}

static void add_members(const writer *w, rng shape, size_t depth);

/* SHAPE is copied, so a column makes the same choices in every record, but for a rare stray. */
static void add_value(const writer *w, rng shape, size_t depth) {
    shape = rng_one_in(w->d, 60) ? (rng){rng_word(w->d)} : shape;
    size_t nesting = w->syntax >= TABLE_JSON && depth < MOST_DEPTH ? rng_below(&shape, 5) : SIZE_MAX;
    if (nesting == 0) {
        add_members(w, shape, depth + 1);
    } else if (nesting == 1 && w->syntax == TABLE_JSON) {
        add_text(w->file, "[");
        for (size_t left = rng_below(w->d, 4); left > 0; left--) {
            add_value(w, shape, depth + 1);
            add_text(w->file, left > 1 ? "," : "");
        }
        add_text(w->file, "]");
    } else {
        add_scalar(w, rng_below(&shape, COUNT_OF(scalars)));
    }
}

static void add_member(const writer *w, int name, rng shape, size_t depth) {
    if (w->syntax == TABLE_JSON) {
        ADD_FORMATTED(w->file, "%s\"%c\":", w->file->data[w->file->length - 1] == '{' ? "" : ",\n", name);
        add_value(w, shape, depth);
        return;
    }
    for (size_t left = rng_one_in(w->d, 12) ? 2 : 1; left > 0; left--) {
        static const char *const attributes[] = {" k='1'", " xsi:nil='true'"};
        ADD_FORMATTED(w->file, "<%c%s>", name, rng_one_in(w->d, 16) ? RNG_PICK(w->d, attributes) : "");
        add_value(w, shape, depth);
        ADD_FORMATTED(w->file, "</%c>", name);
    }
}

static void add_members(const writer *w, rng shape, size_t depth) {
    add_text(w->file, w->syntax == TABLE_JSON ? "{" : "");
    for (int name = 'a'; name < 'a' + COLUMNS - (depth > 0); name++) {
        rng member = {rng_word(&shape)};
        if (!rng_one_in(w->d, 6)) {
            add_member(w, name, member, depth);
        }
    }
    add_text(w->file, w->syntax == TABLE_JSON ? "}" : "");
}

static void add_row(const writer *w, rng shape) {
    for (size_t column = 0; column < COLUMNS; column++) {
        add_text(w->file, column == 0 ? "" : w->syntax == TABLE_CSV ? "," : "|");
        add_value(w, (rng){rng_word(&shape)}, 0);
    }
}

void add_table_file(rng *d, table_syntax syntax, size_t length, buffer *file) {
    static const struct {
        const char *head, *before, *after, *tail;
    } parts[] = {[TABLE_CSV] = {"a,b,c\n", "", "\n", ""},
                 [TABLE_EXPORT] = {"a|b|c|-|\n", "", "|-|\n", ""},
                 [TABLE_JSON] = {"", "", "\n", ""},
                 [TABLE_XML] = {"<!DOCTYPE all [<!ENTITY zero '0'><!ATTLIST c d CDATA '2'>]><all>", "<r>",
                                "</r>\n", "</all>"}};
    const writer w = {d, syntax, file};
    const rng shape = {rng_word(d)};
    add_text(file, parts[syntax].head);
    while (file->length < length) {
        add_text(file, parts[syntax].before);
        if (syntax >= TABLE_JSON) {
            add_members(&w, shape, 0);
        } else {
            add_row(&w, shape);
        }
        add_text(file, parts[syntax].after);
    }
    add_text(file, parts[syntax].tail);
}
