#include "support/generate.h"

/* INDENT is NULL for no line ends within a value. */
typedef struct {
    draft *d;
    const char *indent, *space;
} layout;

static void put_break(const layout *l, size_t depth) {
    if (l->indent != NULL) {
        put_line_end(l->d);
        add_repeated(&l->d->bytes, l->indent, depth);
    }
}

static void put_string(draft *d) {
    put(d, "\"");
    put_text(d, LIST("\\\"", "\\\\", "\\\\\\\"", "\\n", "\\/", "\\u00e9", "\\uD83D\\uDE00", "\\udc00", "é",
                     "東京", "😀", "}", "{", "],[", "\\\":", " ", "~", "\x7F"));
    put(d, "\"");
}

static void put_value(const layout *l, size_t depth, size_t room);

static void put_container(const layout *l, bool is_object, size_t depth, size_t room, bool fills_file) {
    draft *d = l->d;
    size_t members = rng_below(d->rng, 5);
    size_t count = 0;
    put(d, is_object ? "{" : "[");
    for (; fills_file ? wants_more(d) : count < members; count++) {
        put(d, count > 0 ? "," : "");
        put(d, l->indent == NULL ? l->space : "");
        put_break(l, depth + 1);
        if (is_object) {
            put_one_of(d,
                       LIST("\"a\"", "\"a\"", "\"b\"", "\"\\u0061\"", "\"0\"", "\"\"", "\"a/~\"", "\"ab\""));
            put(d, rng_one_in(d->rng, 20) ? " :" : ":");
            put(d, l->space);
        }
        put_value(l, depth + 1, room);
    }
    if (count > 0) {
        put_break(l, depth);
    }
    put(d, is_object ? "}" : "]");
}

/* ROOM is how many more levels it may have. */
static void put_value(const layout *l, size_t depth, size_t room) {
    size_t choice = rng_below(l->d->rng, room > 0 ? 6 : 2);
    if (choice == 0 && l->d->options->allow_nan && rng_one_in(l->d->rng, 3)) {
        put_one_of(l->d, LIST("NaN", "Infinity", "-Infinity"));
    } else if (choice == 0) {
        put_one_of(l->d,
                   LIST("0", "-0", "7", "12", "1.50", "-3e+07", "0E0", "true", "false", "null",
                        "12345678901234567890123456789012345678901234567890123456789012345678901234567890"));
    } else if (choice == 1) {
        put_string(l->d);
    } else {
        put_container(l, choice != 2, depth, room - 1, false);
    }
}

static layout random_layout(draft *d) {
    static const char *const indents[] = {NULL, NULL, "", "  ", "\t"};
    layout l = {d, RNG_PICK(d->rng, indents), ""};
    l.space = rng_one_in(d->rng, 2) ? " " : "";
    return l;
}

static void put_gap(draft *d, bool on_one_line) {
    bool needs_space = strchr("}]\"", d->bytes.data[d->bytes.length - 1]) == NULL;
    if (on_one_line) {
        put(d, needs_space || rng_one_in(d->rng, 3) ? " " : "");
    } else {
        put_line_end(d);
    }
}

static void write_json(draft *d) {
    layout l = random_layout(d);
    size_t room = 1 + rng_below(d->rng, 4);
    bool on_one_line = rng_one_in(d->rng, 4);
    if (!d->options->json_values && rng_one_in(d->rng, 3)) {
        put_container(&l, false, 0, room, true);
    }
    while (wants_more(d)) {
        put_value(&l, 0, room);
        put_gap(d, on_one_line);
    }
}

/* Either one long array or object under the key "a", or many values that hold the pointer by chance. */
static void write_documents(draft *d) {
    layout l = random_layout(d);
    if (rng_one_in(d->rng, 2)) {
        put(d, "{\"b\":");
        put_value(&l, 1, 2);
        put(d, ",");
        put_break(&l, 1);
        put(d, "\"a\":");
        put_container(&l, d->options->members.data != NULL, 1, 3, true);
        put_one_of(d, LIST("}", ",\"b\":[{},{}]}\n"));
    }
    while (wants_more(d)) {
        put_value(&l, 0, 4);
        put_gap(d, false);
    }
}

static void write_members(draft *d) {
    layout l = random_layout(d);
    if (d->options->members.length == 0 && rng_one_in(d->rng, 2)) {
        put_container(&l, true, 0, 1 + rng_below(d->rng, 4), true);
    } else {
        write_documents(d);
    }
}

#define JSON_TOKENS                                                                                          \
    LIST("{", "}", "[", "]", ",", ":", "\"", "\\", "\n", "\n ", "\n{", "\n  {", "\n[", "\n]", "}\n", "},\n", \
         " ", "\t", "\"a\"", "\"a\":", "{\"a\":", "{\"a\":[", "{\"a\":1}", "[]", "1", "-", "0", ".", "e",    \
         "true", "nul", "NaN", "\\u00", "é", "\xC0\xAF", "\xED\xA0\x80", "\x01", "\f", "\x1A", ";",          \
         "-Infinity", "//", "/*", "*/", "\n#")

const file_kind kind_json = {
    "json",
    LIST("json", "json", "json-values", "json skip=1", "json allow-nan"),
    JSON_TOKENS,
    write_json,
    {"\"", "x", "\"\n"},
};

const file_kind kind_json_path = {
    "path",
    LIST("path=/a", "path=/a", "path=/a allow-nan", "path=/a/a", "path=/a/1", "path=/0", "path=/a~1~0",
         "path=/", "path=/b/0/a"),
    JSON_TOKENS,
    write_documents,
    {"\"", "x", "\"\n"},
};

const file_kind kind_json_members = {
    "members",
    LIST("members=", "members=", "members=/a", "members=/a", "members=/a allow-nan", "members=/a/a",
         "members=/0", "members=/b/0"),
    JSON_TOKENS,
    write_members,
    {"\"", "x", "\"\n"},
};
