#include "prose.h"
#include "records.h"

static const spelling in_json = {"\\n", "\\\"", "caf\\u00e9 ü \\\\"};

typedef struct {
    bool indents, in_chinese;
    size_t depth;
    bool has_items; /* the innermost open value */
} layout;

static void new_line(const layout *l) {
    if (l->indents) {
        put("\n");
        for (size_t i = 0; i < l->depth; i++) {
            put("  ");
        }
    }
}

static void item(layout *l) {
    put(l->has_items ? "," : "");
    l->has_items = true;
    new_line(l);
}

static void member(layout *l, const char *name) {
    item(l);
    put("\"");
    put(name);
    put(l->indents ? "\": " : "\":");
}

static void enter(layout *l, const char *bracket) {
    put(bracket);
    l->depth++;
    l->has_items = false;
}

static void leave(layout *l, const char *bracket) {
    l->depth--;
    if (l->has_items) {
        new_line(l);
    }
    put(bracket);
    l->has_items = true;
}

static void put_string(const layout *l, size_t words) {
    put("\"");
    if (l->in_chinese) {
        put_chinese(3 * words);
    } else {
        put_sentences(words, &in_json);
    }
    put("\"");
}

static void put_customer(layout *l) {
    enter(l, "{");
    member(l, "name");
    put_string(l, between(2, 3));
    member(l, "vip");
    PUT_ONE_OF("false", "true");
    member(l, "address");
    enter(l, "{");
    member(l, "city");
    put_string(l, 1);
    member(l, "longitude");
    put(one_in(2) ? "-" : "");
    put_number(between(0, 179), 1);
    put(".");
    put_number(between(0, 999999), 6);
    leave(l, "}");
    leave(l, "}");
}

static void put_goods(layout *l) {
    enter(l, "[");
    for (size_t n = mostly_small(1, 4); n > 0; n--) {
        item(l);
        enter(l, "{");
        member(l, "product");
        put_string(l, between(1, 3));
        member(l, "quantity");
        put_number(mostly_small(1, 40), 1);
        member(l, "price");
        put_price();
        leave(l, "}");
    }
    leave(l, "]");
}

/* No two references are equal: the factor is odd, so multiplying by it permutes the numbers. */
static void put_order(layout *l, uint64_t number) {
    enter(l, "{");
    member(l, "id");
    put_number(100000 + number, 1);
    member(l, "reference");
    put("\"R");
    put_number((uint32_t)(number * 2654435761U), 10);
    put("\"");
    member(l, "date");
    put("\"");
    put_date();
    put("\"");
    member(l, "customer");
    put_customer(l);
    member(l, "goods");
    put_goods(l);
    member(l, "note");
    if (one_in(4)) {
        put("null");
    } else {
        put_string(l, mostly_small(2, 50));
    }
    leave(l, "}");
}

void make_person(uint64_t number) {
    (void)number;
    put("{\n\"name\":\"");
    put_word();
    put("\",\n\"age\":");
    put_number(between(1, 99), 1);
    put(one_in(2) ? ",\n\"sex\":1\n}\n" : ",\n\"sex\":2\n}\n");
}

void make_order(uint64_t number) {
    put_order(&(layout){.indents = true}, number);
    put("\n");
}

void make_order_in_array(uint64_t number) {
    layout l = {.indents = true, .depth = 1, .has_items = number > 0};
    item(&l);
    put_order(&l, number);
}

void make_minified_order(uint64_t number) {
    put_order(&(layout){0}, number);
    put("\n");
}

void make_chinese_order(uint64_t number) {
    put_order(&(layout){.indents = true, .in_chinese = true}, number);
    put("\n");
}

void make_long_strings(uint64_t number) {
    layout l = {.indents = true};
    enter(&l, "{");
    member(&l, "id");
    put_number(number, 1);
    member(&l, "article");
    put_string(&l, mostly_small(100, 8000));
    leave(&l, "}");
    put("\n");
}

static void put_tree(layout *l, size_t levels) {
    enter(l, "{");
    member(l, "kind");
    put_string(l, 1);
    member(l, "children");
    enter(l, "[");
    if (levels > 0) {
        item(l);
        put_tree(l, levels - 1);
    }
    if (one_in(3)) {
        item(l);
        put_price();
    }
    leave(l, "]");
    leave(l, "}");
}

void make_deep_nesting(uint64_t number) {
    (void)number;
    put_tree(&(layout){0}, mostly_small(10, 250));
    put("\n");
}

/* One element of an array. It spans several ranges, each full of what look like elements. */
void make_json_decoys(uint64_t number) {
    put(number > 0 ? ",\n{\"orders\":[\n" : "\n{\"orders\":[\n");
    for (size_t n = between(1500, 4000); n > 0; n--) {
        put_order(&(layout){0}, n);
        put(n > 1 ? ",\n" : "\n]}");
    }
}
