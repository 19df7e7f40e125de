#include "table/spelling_hints.h"

#include "base/escape.h"
#include "options/warn.h"

#include <stdio.h>

/* The columns that stay text, but would have one of some readings. */
typedef struct {
    size_t count;
    slice name; /* of the first */
    const evidence *first;
    unsigned shared; /* the readings that fit the first, narrowed by each later one that leaves any */
    char others[48];
} near_misses;

static const char *example_of(const evidence *e) {
    return evidence_has_doubtful_points(e) ? "1.200" : e->example;
}

static unsigned numbers_that_fit(const evidence *e) {
    bool is_typed = (e->excluded & (AS_INT64 | AS_FLOAT64)) != (AS_INT64 | AS_FLOAT64);
    return is_typed ? 0 : AS_OTHER_NUMBER & ~e->excluded;
}

static unsigned dates_that_fit(const evidence *e) {
    unsigned formats = (AS_OTHER_DATE & ~e->excluded) >> USUAL_FORMATS_AT;
    return (formats & ANY_USUAL_DATE) != 0 && (formats & ANY_USUAL_TIME) != 0 ? formats : 0;
}

static void find_near_misses(const evidence *parent, unsigned (*that_fit)(const evidence *),
                             near_misses *found) {
    for (size_t i = 0; i < parent->names.count; i++) {
        const evidence *e = &parent->members.items[i];
        unsigned fitting = example_of(e)[0] != '\0' && !evidence_is_irregular(e) ? that_fit(e) : 0;
        if (fitting != 0 && found->count++ == 0) {
            *found =
                (near_misses){.count = 1, .name = name_at(&parent->names, i), .first = e, .shared = fitting};
        } else if (fitting != 0) {
            found->shared &= (found->shared & fitting) != 0 ? fitting : ~0U;
            snprintf(found->others, sizeof found->others, ", and %zu more like it", found->count - 1);
        }
        find_near_misses(e, that_fit, found);
    }
}

#define COLUMN_AND_EXAMPLE(found)                                                                            \
    ESCAPED_BYTES((found).name.data, (found).name.length), ESCAPED(example_of((found).first)), (found).others

/* One file writes all its numbers alike, so one column may settle what another leaves open. */
static void hint_at_marks(const spelling *s, const evidence *root, const recut_options *options) {
    near_misses found = {0};
    find_near_misses(root, numbers_that_fit, &found);
    if (found.count == 0) {
        return;
    }
    if (found.shared == AS_GROUPED) {
        WARN(options, HAS_THOUSANDS, NULL, COLUMN_AND_EXAMPLE(found),
             marks_with_groups(s->marks.decimal).thousands.data[0]);
    } else if ((found.shared & AS_GROUPED) != 0) {
        char mark = evidence_has_doubtful_points(found.first) ? '.' : ',';
        WARN(options, HAS_AMBIGUOUS_MARK, NULL, COLUMN_AND_EXAMPLE(found), mark, mark);
    } else if ((found.shared & AS_DECIMAL_COMMA) != 0) {
        WARN(options, HAS_DECIMAL_COMMAS, NULL, COLUMN_AND_EXAMPLE(found));
    } else {
        WARN(options, HAS_THOUSANDS, NULL, COLUMN_AND_EXAMPLE(found), '.');
    }
}

static void hint_at_formats(const evidence *root, const recut_options *options) {
    near_misses found = {0};
    find_near_misses(root, dates_that_fit, &found);
    if (found.count == 0) {
        return;
    }
    const unsigned formats = dates_that_fit(found.first);
    const char *time = datetime_usual_format((unsigned)__builtin_ctz(formats & ANY_USUAL_TIME));
    char advice[USUAL_DATES * 48] = "";
    for (unsigned i = 0; i < USUAL_DATES; i++) {
        size_t length = strlen(advice);
        if ((formats >> i & 1) != 0) {
            snprintf(advice + length, sizeof advice - length,
                     "%s" OPTION_AS("date-format", "%s%s"), length > 0 ? " or " : "",
                                    datetime_usual_format(i), time);
        }
    }
    WARN(options, HAS_OTHER_DATES, NULL, COLUMN_AND_EXAMPLE(found), advice);
}

void hint_at_spellings(const spelling *s, const evidence *root, const recut_options *options) {
    hint_at_marks(s, root, options);
    hint_at_formats(root, options);
}
