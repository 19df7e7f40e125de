#include "support/generate_trees.h"

#include "support/outcome.h"

#define LONG_NAME "a_name_that_is_longer_than_the_sixty_four_bytes_which_a_prefix_can_hold"

enum { MOST_DEPTH = 3, USUAL = 3, CHOICES = 6 };

typedef struct {
    rng *d;
    size_t odds;
    buffer *file;
} writer;

static bool is_odd(const writer *w) {
    return rng_one_in(w->d, w->odds);
}

/* The later choices are rare. A star stands for a long text. */
static void add_choice(const writer *w, const char *const choices[CHOICES]) {
    for (const char *at = choices[rng_below(w->d, is_odd(w) ? CHOICES : USUAL)]; *at != '\0'; at++) {
        add_text(w->file, *at == '*'
                              ? "a text that is longer than one block of sixty-four bytes, and so takes two"
                              : (char[]){*at, '\0'});
    }
}

static void add_space(const writer *w) {
    static const char *const spaces[] = {" ", "\n    ", "\t", "\r\n"};
    if (rng_one_in(w->d, 8)) {
        add_repeated(w->file, RNG_PICK(w->d, spaces), rng_one_in(w->d, 20) ? 70 : 1);
    }
}

static void add_json_value(const writer *w, rng shape, size_t depth);

static void add_json_object(const writer *w, rng shape, size_t depth) {
    static const char *const names[] = {"a", "ab", "", "#text", "é\\\"", LONG_NAME};
    size_t count = 0;
    add_text(w->file, "{");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const rng member = {rng_word(&shape)};
        if (rng_one_in(&shape, 2) == is_odd(w) && !rng_one_in(w->d, 5)) {
            add_text(w->file, count++ > 0 ? "," : "");
            add_space(w);
            ADD_FORMATTED(w->file, "\"%s\"", is_odd(w) ? "\\u0061" : names[i]);
            add_space(w);
            add_text(w->file, ":");
            add_json_value(w, member, depth + 1);
        }
    }
    add_space(w);
    add_text(w->file, "}");
}

static void add_json_value(const writer *w, rng shape, size_t depth) {
    static const char *const scalars[][CHOICES] = {
        {"1", "-20", "0", "-0", "12345678901234567", "1.5"},
        {"2.5", "-0.125", "7", "1e22", "1.200", "\"2\""},
        {"true", "false", "true", "1", "[]", "{}"},
        {"\"x\"", "\"\"", "\"é東 *\"", "\"}],\"", "\"null\"", "3"},
        {"\"\\n\\\\\"", "\"*\\\"\\u00e9\\/\"", "\"\\ud83d\\ude00\"", "\"\\ud83d\"", "\"\\u0000\"", "\"\""}};
    shape = is_odd(w) ? (rng){rng_word(w->d)} : shape;
    const size_t nesting = depth < MOST_DEPTH ? rng_below(&shape, 4) : SIZE_MAX;
    add_space(w);
    if (rng_one_in(w->d, 10)) {
        add_text(w->file, "null");
    } else if (nesting == 0) {
        add_json_object(w, shape, depth);
    } else if (nesting == 1) {
        add_text(w->file, "[");
        for (size_t left = rng_below(w->d, 4); left > 0; left--) {
            add_json_value(w, shape, depth + 1);
            add_text(w->file, left > 1 ? "," : "");
        }
        add_space(w);
        add_text(w->file, "]");
    } else {
        add_choice(w, RNG_PICK(&shape, scalars));
    }
    add_space(w);
}

void add_json_trees(rng *d, rng shape, size_t odds, size_t count, buffer *file) {
    const writer w = {d, odds, file};
    for (size_t i = 0; i < count; i++) {
        add_json_object(&w, shape, 0);
        add_text(file, "\n");
    }
}

static void add_xml_text(const writer *w, rng shape, bool is_attribute) {
    static const char *const texts[][CHOICES] = {
        {"1", "-20", "", " 8 ", "NA", "&#49;.5"},
        {"2024-02-28", "1969-12-31", "2024-02-29", "2024-01-31T10:00:00", "2024", "x"},
        {"x", "é東 *", " ", "\xff", "&unknown;", "a\tb\r\nc"},
        {"&amp;&lt;&gt;&quot;&apos;", "*&#233;&uuml;", "&#32;", "&am;", "& &;", "&own;"},
        {"<![CDATA[a<b]]>", "<!-- c -->", "a\r\n<?p?>b", "<![CDATA[ ]]>", "a < b", "<![CDATA[\r\n]]>"}};
    add_choice(w, texts[rng_below(&shape, COUNT_OF(texts) - is_attribute)]);
}

static void add_xml_attributes(const writer *w, rng *shape) {
    static const char *const names[] = {"a", "ab", LONG_NAME};
    static const char *const odd[] = {" xmlns='u'", " xmlns:p=\"u\"", " xsi:nil='true'", " a='1'",
                                      " b",         " c='>'"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const rng member = {rng_word(shape)};
        if (rng_one_in(shape, 4) && !rng_one_in(w->d, 3)) {
            const char *quote = rng_one_in(w->d, 8) ? "'" : "\"";
            add_space(w);
            ADD_FORMATTED(w->file, " %s%s%s", names[i], rng_one_in(w->d, 16) ? " = " : "=", quote);
            add_xml_text(w, member, true);
            add_text(w->file, quote);
        }
    }
    add_text(w->file, is_odd(w) ? RNG_PICK(w->d, odd) : "");
    add_space(w);
}

static void add_xml_element(const writer *w, const char *name, rng shape, size_t depth) {
    static const char *const names[] = {"a", "ab", "p:a", "東"};
    shape = is_odd(w) ? (rng){rng_word(w->d)} : shape;
    ADD_FORMATTED(w->file, "<%s", name);
    add_xml_attributes(w, &shape);
    if (rng_one_in(w->d, 10)) {
        add_text(w->file, "/>");
        return;
    }
    add_text(w->file, ">");
    const bool has_children = depth == 0 || (depth < MOST_DEPTH && rng_one_in(&shape, 3));
    const bool has_text = !has_children || rng_one_in(&shape, 4);
    if (has_text && !rng_one_in(w->d, 4)) {
        add_xml_text(w, shape, false);
    }
    for (size_t i = 0; has_children && i < COUNT_OF(names); i++) {
        const rng member = {rng_word(&shape)};
        for (size_t left = rng_below(w->d, rng_below(&shape, 3) + 1 + (i == 0) + is_odd(w)); left > 0;
             left--) {
            add_space(w);
            add_xml_element(w, is_odd(w) ? RNG_PICK(w->d, names) : names[i], member, depth + 1);
            add_text(w->file, is_odd(w) ? "<!-- c -->" : "");
        }
    }
    ADD_FORMATTED(w->file, "</%s", depth > 0 && is_odd(w) ? RNG_PICK(w->d, names) : name);
    add_space(w);
    add_text(w->file, ">");
}

void add_xml_trees(rng *d, rng shape, size_t odds, size_t count, buffer *file) {
    const writer w = {d, odds, file};
    add_text(file,
             file->length == 0 && shape.state % 2 == 0 ? "<!DOCTYPE r [<!ENTITY own '<a>1</a>'>]>" : "");
    for (size_t i = 0; i < count; i++) {
        add_xml_element(&w, "r", shape, 0);
        add_text(file, "\n");
    }
}
