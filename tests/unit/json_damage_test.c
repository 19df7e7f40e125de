/* Recovery, judged by its result: one record of many is damaged, and the others must survive. No record may
 * be invented but rarely among members, where a reading may also stop. Under no kind of damage may more than
 * one neighbour be lost on average. RECUT_TEST_VERBOSE shows the rates. */
#include "support/effort.h"
#include "support/examine.h"
#include "support/generate.h"
#include "support/unit.h"

#include <stdlib.h>

enum { RECORDS = 60, TRIALS = 60 };

typedef struct {
    const char *name, *options;
    const char *opening, *between, *closing;
    const char *indent; /* NULL for a record on one line */
    size_t depth;       /* of the records, in indents */
    const char *space;  /* after a comma or colon */
    enum { OBJECTS, ROWS, MEMBERS } shape;
} layout;

static const layout layouts[] = {
    {"array on one line", "json", "[", ",", "]", NULL, 0, "", OBJECTS},
    {"array on one line, with spaces", "json", "[", ", ", "]\n", NULL, 0, " ", OBJECTS},
    {"array with a record per line", "json", "[\n", ",\n", "\n]\n", NULL, 0, "", OBJECTS},
    {"indented array", "json", "[\n  ", ",\n  ", "\n]\n", "  ", 1, " ", OBJECTS},
    {"array without indents", "json", "[\n", ",\n", "\n]\n", "", 0, " ", OBJECTS},
    {"path on one line", "path=/d/rows", "{\"n\":1,\"d\":{\"rows\":[", ",", "],\"z\":[{}]}}", NULL, 0, "",
     OBJECTS},
    {"indented path", "path=/rows", "{\n\t\"rows\": [\n\t\t", ",\n\t\t", "\n\t]\n}\n", "\t", 2, " ", OBJECTS},
    {"path in each line", "path=/rows", "{\"rows\":[", "],\"n\":1}\n{\"rows\":[", "]}\n", NULL, 0, "",
     OBJECTS},
    {"path to one value", "path=/row", "{\"row\":", ",\"n\":1}\n{\"row\":", ",\"n\":1}\n{}\n", NULL, 0, "",
     OBJECTS},
    {"value per line", "json-values", "", "\n", "\n", NULL, 0, "", OBJECTS},
    {"value per line, as json", "json", "", "\r\n", "\r\n", NULL, 0, " ", OBJECTS},
    {"values on one line", "json", "", "", "", NULL, 0, "", OBJECTS},
    {"indented values", "json", "", "\n", "\n", "  ", 0, " ", OBJECTS},
    {"values without indents", "json-values", "", "\n", "\n", "", 0, " ", OBJECTS},
    {"rows on one line", "json", "[", ",", "]", NULL, 0, "", ROWS},
    {"row per line", "path=/rows", "{\"rows\":[\n", ",\n", "\n]}", NULL, 0, " ", ROWS},
    {"rows as values", "json-values", "", "\n", "\n", NULL, 0, " ", ROWS},
    {"members on one line", "members=", "{", ",", "}", NULL, 0, "", MEMBERS},
    {"member per line", "members=", "{\n", ",\n", "\n}\n", NULL, 0, " ", MEMBERS},
    {"indented members", "members=", "{\n  ", ",\n  ", "\n}\n", "  ", 1, " ", MEMBERS},
    {"wrapped members on one line", "members=/d", "{\"n\":1,\"d\":{", ",", "},\"z\":[{}]}", NULL, 0, "",
     MEMBERS},
    {"indented wrapped members", "members=/d", "{\n\t\"d\": {\n\t\t", ",\n\t\t", "\n\t}\n}\n", "\t", 2, " ",
     MEMBERS},
};

typedef struct {
    rng *rng;
    const layout *layout;
    buffer bytes;
    span records[RECORDS];
} document;

static void add_break(document *d, size_t depth) {
    if (d->layout->indent != NULL) {
        add_text(&d->bytes, "\n");
        add_repeated(&d->bytes, d->layout->indent, depth);
    }
}

static void add_container(document *d, bool is_object, size_t depth, size_t room, size_t id);

static void add_value(document *d, size_t depth, size_t room) {
    static const char *const scalars[] = {"7",
                                          "1250",
                                          "-3.25e2",
                                          "true",
                                          "null",
                                          "\"\"",
                                          "\"plain text\"",
                                          "\"a \\\"b\\\", c\"",
                                          "\"see [1], {x} and: y\"",
                                          "\"https://example.org/*\"",
                                          "\"{\\\"k\\\":[1]}\"",
                                          "\"東京\""};
    if (room > 0 && rng_one_in(d->rng, 2)) {
        add_container(d, rng_one_in(d->rng, 2), depth, room - 1, 0);
    } else {
        add_text(&d->bytes, RNG_PICK(d->rng, scalars));
    }
}

/* Objects at any depth start with the same key. Only a record's has an ID above 0. */
static void add_container(document *d, bool is_object, size_t depth, size_t room, size_t id) {
    static const char *const keys[] = {"id", "name", "tags", "user"};
    size_t count = id > 0 ? 2 + rng_below(d->rng, 3) : is_object + rng_below(d->rng, 3);
    bool holds_objects = !is_object && id == 0 && rng_one_in(d->rng, 2);
    add_text(&d->bytes, is_object ? "{" : "[");
    for (size_t i = 0; i < count; i++) {
        ADD_FORMATTED(&d->bytes, "%s%s", i > 0 ? "," : "",
                      i > 0 && d->layout->indent == NULL ? d->layout->space : "");
        add_break(d, depth + 1);
        if (is_object) {
            ADD_FORMATTED(&d->bytes, "\"%s\":%s", keys[i], d->layout->space);
        }
        if ((is_object || id > 0) && i == 0) {
            ADD_FORMATTED(&d->bytes, "%zu", id);
        } else if (!is_object && id > 0 && i == 1) {
            add_text(&d->bytes, "\"name\""); /* so that every record has a quote to damage */
        } else if (holds_objects) {
            add_container(d, true, depth + 1, room / 2, 0);
        } else {
            add_value(d, depth + 1, room);
        }
    }
    if (count > 0) {
        add_break(d, depth);
    }
    add_text(&d->bytes, is_object ? "}" : "]");
}

static void write_document(document *d) {
    size_t room = d->layout->shape != ROWS ? rng_below(d->rng, 4) : 0;
    add_text(&d->bytes, d->layout->opening);
    for (size_t i = 0; i < RECORDS; i++) {
        add_text(&d->bytes, i > 0 ? d->layout->between : "");
        d->records[i].begin = (uint32_t)d->bytes.length;
        if (d->layout->shape == MEMBERS) {
            ADD_FORMATTED(&d->bytes, "\"u%zu\":%s", i, d->layout->space);
        }
        add_container(d, d->layout->shape != ROWS, d->layout->depth, room, i + 1);
        d->records[i].end = (uint32_t)d->bytes.length;
    }
    add_text(&d->bytes, d->layout->closing);
}

typedef struct {
    const char *name;
    const char *targets; /* the bytes at which it strikes; NULL for any */
    enum { INSERTS, TAKES_BYTE, TAKES_TOKEN } takes;
    const char *const *puts;
} damage;

#define BRACKETS "{", "}", "[", "]"
#define OTHER_BYTES ",", ":", "\\", "x", "5", " ", "\n", "/", "#", "\x01", "\xFF"

static const damage damages[] = {
    {"bracket lost", "{}[]", TAKES_BYTE, LIST("")},
    {"wrong bracket", "{}[]", TAKES_BYTE, LIST(BRACKETS)},
    {"stray bracket", NULL, INSERTS, LIST(BRACKETS)},
    {"bracket for a byte", NULL, TAKES_BYTE, LIST(BRACKETS)},
    {"quote lost", "\"", TAKES_BYTE, LIST("", OTHER_BYTES)},
    {"stray quote", NULL, INSERTS, LIST("\"")},
    {"quote for a byte", NULL, TAKES_BYTE, LIST("\"")},
    {"comma or colon lost", ",:", TAKES_BYTE, LIST("", OTHER_BYTES)},
    {"byte lost", NULL, TAKES_BYTE, LIST("")},
    {"stray byte", NULL, INSERTS, LIST(OTHER_BYTES)},
    {"wrong byte", NULL, TAKES_BYTE, LIST(OTHER_BYTES)},
    {"token lost or wrong", NULL, TAKES_TOKEN, LIST("", BRACKETS, ",", ":", "NaN", "\"s\"", "12")},
};

/* The token that holds AT, in a valid record. */
static span token_at(const uint8_t *bytes, span record, size_t at) {
    span token = {record.begin, record.begin};
    while (token.end <= at) {
        token.begin = token.end++;
        if (bytes[token.begin] == '"') {
            while (bytes[token.end] != '"') {
                token.end += bytes[token.end] == '\\' ? 2 : 1;
            }
            token.end++;
        } else if (strchr("{}[],: \t\n", bytes[token.begin]) == NULL) {
            token.end += (uint32_t)strcspn((const char *)bytes + token.end, "}], \n");
        }
    }
    return token;
}

typedef struct {
    size_t record;
    span taken;
    const char *put;
} edit;

/* Without its [, the first row cannot be told from the start of an array of scalars. */
static edit choose_edit(const document *d, const damage *kind) {
    size_t first = d->layout->shape == ROWS;
    edit e = {.record = first + rng_below(d->rng, RECORDS - first),
              .put = kind->puts[rng_below(d->rng, list_length(kind->puts))]};
    span record = d->records[e.record];
    uint32_t at = 0;
    do {
        at = record.begin + (uint32_t)rng_below(d->rng, record.end - record.begin + (kind->takes == INSERTS));
    } while (kind->targets != NULL && strchr(kind->targets, d->bytes.data[at]) == NULL);
    e.taken = kind->takes == TAKES_TOKEN ? token_at(d->bytes.data, record, at)
                                         : (span){at, at + (kind->takes == TAKES_BYTE)};
    return e;
}

static size_t count_visible(const uint8_t *bytes, size_t from, size_t to) {
    size_t count = 0;
    for (; from < to; from++) {
        count += bytes[from] > ' ';
    }
    return count;
}

typedef struct {
    size_t invented, lost, stopped;
} tally;

/* The damaged record may come through if the damage has left all of it valid, or all but one byte at an end:
 * nothing then tells it from a record with a changed digit, or one next to a stray byte. */
static tally count_outcome(const document *d, edit e, slice damaged, const outcome *o) {
    size_t growth = strlen(e.put) - (e.taken.end - e.taken.begin);
    span own = {d->records[e.record].begin, (uint32_t)(d->records[e.record].end + growth)};
    tally t = {.lost = RECORDS - 1};
    for (size_t i = 0, next = 0; i < extent_count(&o->records); i++) {
        extent found = extent_at(&o->records, i);
        size_t end = found.offset + found.length;
        size_t begin = found.offset - (found.offset >= own.end ? growth : 0);
        while (next < RECORDS - 1 && (d->records[next].begin < begin || next == e.record)) {
            next++;
        }
        span original = d->records[next];
        bool is_neighbour =
            next != e.record && original.begin == begin && original.end - begin == found.length;
        bool is_own = found.offset >= own.begin && end <= own.end &&
                      count_visible(damaged.data, own.begin, found.offset) +
                              count_visible(damaged.data, end, own.end) <=
                          1;
        /* Between top-level values, a stray digit is valid JSON. */
        bool is_put = d->layout->opening[0] == '\0' && found.offset == e.taken.begin &&
                      found.length == strlen(e.put) && (found.offset == own.begin || end == own.end) &&
                      e.taken.begin == e.taken.end;
        /* The last row may have lost its ], and end with that of its array instead. */
        span was = d->records[e.record];
        bool is_unchanged =
            found.offset == own.begin && slice_equal((slice){damaged.data + found.offset, found.length},
                                                     (slice){d->bytes.data + was.begin, was.end - was.begin});
        t.lost -= is_neighbour;
        t.invented += !is_neighbour && !is_own && !is_put && !is_unchanged;
    }
    return t;
}

static void show(const document *d, edit e, slice damaged, tally t) {
    span record = d->records[e.record];
    size_t from = record.begin - min_size(record.begin, 20);
    print_message("%s: %zu invented and %zu lost, with '%s' at %u:\n%.*s\n", d->layout->name, t.invented,
                  t.lost, e.put, e.taken.begin - record.begin,
                  (int)min_size(record.end - from + 20, damaged.length - from), damaged.data + from);
}

static tally run_trial(rng *r, const layout *l, const damage *kind) {
    document d = {r, l, {0}, {{0}}};
    write_document(&d);
    edit e = choose_edit(&d, kind);
    buffer damaged = {0};
    add_bytes(&damaged, d.bytes.data, e.taken.begin);
    add_text(&damaged, e.put);
    add_bytes(&damaged, d.bytes.data + e.taken.end, d.bytes.length - e.taken.end);

    sample s = {.options = l->options, .bytes = buffer_slice(&damaged), .rejects = true};
    outcome o = {0};
    buffer complaint = {0};
    test_config other = random_config(r, damaged.length);
    if (!read_one_config(&s, plain_config(), &o, &complaint) ||
        (rng_one_in(r, 8) && !examine(&s, &other, 1, &complaint))) {
        fail_msg("%s", text_of(&complaint));
    }
    tally t = o.status == RECUT_LIMIT ? (tally){.stopped = 1} : count_outcome(&d, e, s.bytes, &o);
    if (t.invented > 0 || t.lost > 2) {
        show(&d, e, s.bytes, t);
    }
    outcome_free(&o);
    buffer_free(&complaint);
    buffer_free(&damaged);
    buffer_free(&d.bytes);
    return t;
}

TEST(damage_to_one_record_invents_none_and_spares_the_others) {
    rng r = {test_seed()};
    size_t trials = trials_for(TRIALS);
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(layouts) * COUNT_OF(damages); i += test_stride()) {
        const layout *l = &layouts[i / COUNT_OF(damages)];
        const damage *kind = &damages[i % COUNT_OF(damages)];
        tally sum = {0};
        for (size_t k = 0; k < trials; k++) {
            tally t = run_trial(&r, l, kind);
            sum = (tally){sum.invented + (t.invented > 0), sum.lost + t.lost, sum.stopped + t.stopped};
        }
        /* A wrong brace can leave valid members that nothing nearby tells from records. */
        size_t may_stop = l->shape == MEMBERS ? 4 + trials / 10 : 0;
        /* A last record that lacks its } takes that of the object, and so counts as invented. */
        size_t may_invent = l->shape == MEMBERS ? 2 + trials / 100 : 0;
        bool fails = sum.invented > may_invent || sum.stopped > may_stop || sum.lost > trials;
        if (fails || getenv("RECUT_TEST_VERBOSE") != NULL) {
            print_message("RATE %s; %s; %zu of %zu trials invent; %zu stop; %.3f lost\n", l->name, kind->name,
                          sum.invented, trials, sum.stopped, (double)sum.lost / (double)trials);
        }
        failures += fails;
    }
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_to_one_record_invents_none_and_spares_the_others)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
