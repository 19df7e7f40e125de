#include "support/examine.h"

#include "reference/reference.h"
#include "support/footer.h"
#include "support/kernels.h"

enum { MOST_SHRINKING_BYTES = 200 * MIB };

test_config plain_config(void) {
    return (test_config){BY_INPUT_SET, kernels_under_test()->each[0], 1, GIB, 0};
}

static size_t random_size(rng *d, size_t length) {
    const size_t bounds[] = {3, 20, 200, length / 2, 2 * length};
    size_t bound = RNG_PICK(d, bounds);
    return 1 + length / 400 + rng_below(d, bound);
}

test_config random_config(rng *d, size_t length) {
    static const route routes[] = {BY_INPUT_SET, BY_INPUT_SET, BY_INPUT_SET,
                                   BY_COUNTING,  BY_CURSOR,    BY_SEEKING};
    const kernel_list *kernels = kernels_under_test();
    test_config w = {.route = RNG_PICK(d, routes)};
    w.kernel = kernels->each[rng_below(d, kernels->count)];
    w.threads = rng_one_in(d, 2) ? 1 : 3;
    w.split = random_size(d, length);
    w.read_size = w.route != BY_SEEKING && rng_one_in(d, 3) ? random_size(d, length) : 0;
    return w;
}

/* PLAIN is NULL if W is the plain way. */
static bool config_agrees(const sample *s, test_config w, const outcome *expected, const outcome *plain,
                          outcome *actual, buffer *complaint) {
    if (!read_one_config(s, w, actual, complaint)) {
        return false;
    }
    if (w.route == BY_COUNTING) {
        if (actual->unlisted != extent_count(&expected->records)) {
            ADD_FORMATTED(complaint, "it counted %zu records of %zu", actual->unlisted,
                          extent_count(&expected->records));
            return false;
        }
        add_bytes(&actual->records, expected->records.data, expected->records.length);
    }
    if (!outcomes_agree(expected, actual, complaint)) {
        ADD_FORMATTED(complaint, "\n  it said: %.300s%.300s", text_of(&actual->reasons),
                      text_of(&actual->messages));
        return false;
    }
    return plain == NULL || wordings_agree(plain, actual, complaint);
}

static buffer records_before(const outcome *o, uint64_t offset) {
    buffer list = o->records;
    while (list.length > 0 && extent_at(&list, extent_count(&list) - 1).offset >= offset) {
        list.length -= sizeof(extent);
    }
    return list;
}

/* Where the reference stops at damage, the plain reading must notice that no later, have the same records
 * until it does, and go on without a flaw. */
static bool recovery_holds(const sample *s, const outcome *expected, outcome *plain, buffer *complaint) {
    if (!read_one_config(s, plain_config(), plain, complaint)) {
        return false;
    }
    uint64_t noticed = plain->stretches.length > 0    ? extent_at(&plain->stretches, 0).offset
                       : plain->status == RECUT_LIMIT ? plain->offset
                                                      : UINT64_MAX;
    const char *flaw =
        noticed > expected->offset ? "damage goes unnoticed" : reference_flaw_of_recovery(s, plain);
    if (flaw != NULL) {
        add_text(complaint, flaw);
        return false;
    }
    buffer wanted = records_before(expected, noticed);
    buffer found = records_before(plain, noticed);
    return extents_agree("record", &wanted, &found, complaint);
}

/* *LAST is the last way tried. */
static bool configs_agree(const sample *s, const test_config *configs, size_t count, test_config *last,
                          buffer *complaint) {
    outcome expected =
        strstr(s->options, FOOTER_OPTION) != NULL ? expect_without_footer(s) : reference_read(s);
    outcome plain = {0};
    complaint->length = 0;
    *last = plain_config();
    bool agree = expected.stops_at_damage ? recovery_holds(s, &expected, &plain, complaint)
                                          : config_agrees(s, *last, &expected, NULL, &plain, complaint);
    for (size_t i = 0; agree && i < count; i++) {
        outcome actual = {0};
        *last = configs[i];
        agree = config_agrees(s, *last, expected.stops_at_damage ? &plain : &expected, &plain, &actual,
                              complaint);
        outcome_free(&actual);
    }
    outcome_free(&plain);
    outcome_free(&expected);
    return agree;
}

static void complain(const sample *s, test_config w, const buffer *difference, buffer *complaint) {
    complaint->length = 0;
    sample_describe(s, complaint);
    add_text(complaint, "\n  read by ");
    config_describe(w, complaint);
    ADD_FORMATTED(complaint, "\n  %s", text_of(difference));
}

/* Takes out ever smaller pieces for as long as the failure stays. */
static void shrink(sample s, test_config w, buffer *complaint) {
    buffer least = {0};
    buffer less = {0};
    buffer difference = {0};
    add_bytes(&least, s.bytes.data, s.bytes.length);
    size_t spent = 0;
    for (size_t piece = least.length / 2; piece > 0; piece -= piece / 4 + 1) {
        for (size_t at = 0; at + piece <= least.length && spent < MOST_SHRINKING_BYTES;
             spent += least.length) {
            less.length = 0;
            add_bytes(&less, least.data, at);
            add_bytes(&less, least.data + at + piece, least.length - at - piece);
            s.bytes = buffer_slice(&less);
            test_config last;
            if (configs_agree(&s, &w, 1, &last, &difference)) {
                at += piece / 8 + 1;
            } else {
                complain(&s, last, &difference, complaint);
                least.length = 0;
                add_bytes(&least, less.data, less.length);
            }
        }
    }
    buffer_free(&least);
    buffer_free(&less);
    buffer_free(&difference);
}

bool examine(const sample *s, const test_config *configs, size_t count, buffer *complaint) {
    buffer difference = {0};
    test_config last;
    bool agree = configs_agree(s, configs, count, &last, &difference);
    if (!agree) {
        complain(s, last, &difference, complaint);
        shrink(*s, last, complaint);
    }
    buffer_free(&difference);
    return agree;
}
