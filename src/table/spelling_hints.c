#include "table/spelling_hints.h"

#include "base/escape.h"
#include "options/warn.h"

#include <stdio.h>

typedef enum { HINT_MARKS, HINT_FORMATS, HINT_MISFIT_OF_MARKS, HINT_MISFIT_OF_FORMATS, HINTS } hint_kind;

/* The columns that one warning is about. */
typedef struct {
    size_t count;
    slice name; /* of the first */
    scalar_evidence first;
    scalar_choice choice;
    char others[48];
} hinted_columns;

static bool fits_but_for_few(const option_fit *fit) {
    const int misfits = __builtin_popcount(fit->misfits);
    return fit->fits != 0 && misfits > 0 && misfits <= FEW_MISFITS &&
           (misfits <= 2 || misfits <= __builtin_popcount(fit->fits));
}

/* HINTS for none. */
static hint_kind hint_for(const scalar_evidence *e, scalar_choice choice) {
    if (!kind_has_date(choice.kind) && fits_but_for_few(&e->formats)) {
        return HINT_MISFIT_OF_FORMATS;
    }
    if (choice.doubt != DOUBT_NONE) {
        return choice.doubt == DOUBT_OF_DATES ? HINT_FORMATS : HINT_MARKS;
    }
    return choice.kind == TYPE_STRING && fits_but_for_few(&e->marks) ? HINT_MISFIT_OF_MARKS : HINTS;
}

static void find_hints(const evidence *e, slice name, hinted_columns *found) {
    if ((e->seen & (SEEN_IRREGULAR | SEEN_GIVEN)) != 0) {
        return;
    }
    const scalar_evidence text = evidence_of_own_text(e);
    const scalar_choice choice = scalar_choose(&text, e->context);
    const hint_kind kind = hint_for(&text, choice);
    if (kind != HINTS && found[kind].count++ == 0) {
        found[kind] = (hinted_columns){.count = 1, .name = name, .first = text, .choice = choice};
    } else if (kind != HINTS) {
        snprintf(found[kind].others, sizeof found[kind].others, ", and %zu more like it",
                 found[kind].count - 1);
    }
    for (size_t i = 0; i < e->names.count; i++) {
        const slice member = name_at(&e->names, i);
        if (!slice_equal(member, slice_of(OWN_TEXT_NAME))) {
            find_hints(&e->members.items[i], member, found);
        }
    }
}

#define COLUMN_AND(columns, value)                                                                           \
    ESCAPED_BYTES((columns)->name.data, (columns)->name.length), ESCAPED(value), (columns)->others

static bool has_column_spelled(const evidence *e, column_spelling spelled) {
    bool found = !evidence_is_irregular(e) && scalar_choose(&e->scalars, e->context).spelling == spelled;
    for (size_t i = 0; !found && i < e->names.count; i++) {
        found = has_column_spelled(&e->members.items[i], spelled);
    }
    return found;
}

/* An option holds for all the columns, so one that would undo another's type is not offered. */
static void hint_at_marks(const hinted_columns *found, const evidence *root, const recut_options *options) {
    const bool is_of_points = found->choice.doubt == DOUBT_OF_POINTS;
    const char *example = is_of_points ? "1.200" : found->first.example;
    const char mark = is_of_points ? '.' : ',';
    const bool has_decimal_commas = has_column_spelled(root, SPELLED_DECIMAL_COMMA);
    if (found->choice.doubt == DOUBT_OF_SPACES) {
        WARN(options, HAS_THOUSANDS, NULL, COLUMN_AND(found, example), ' ');
    } else if (is_of_points ? has_decimal_commas
                            : found->choice.doubt == DOUBT_OF_COMMAS &&
                                  has_column_spelled(root, SPELLED_THOUSANDS_COMMA)) {
        WARN(options, HAS_THOUSANDS, NULL, COLUMN_AND(found, example), mark);
    } else if (has_decimal_commas || found->choice.doubt == DOUBT_OF_DECIMAL_COMMA) {
        WARN(options, HAS_DECIMAL_COMMAS, NULL, COLUMN_AND(found, example));
    } else {
        WARN(options, HAS_AMBIGUOUS_MARK, NULL, COLUMN_AND(found, example), mark, mark);
    }
}

static void hint_at_formats(const hinted_columns *found, const recut_options *options) {
    char advice[USUAL_FORMATS * 48] = "";
    for (unsigned i = 0; i < USUAL_FORMATS; i++) {
        size_t length = strlen(advice);
        if ((found->choice.formats >> i & 1) != 0) {
            snprintf(advice + length, sizeof advice - length,
                     "%s" OPTION_AS("date-format", "%s"), length > 0 ? " or " : "", datetime_usual_format(i));
        }
    }
    WARN(options, HAS_OTHER_DATES, NULL, COLUMN_AND(found, found->first.example), advice);
}

void hint_at_spellings(const evidence *root, slice own_name, const recut_options *options) {
    hinted_columns found[HINTS] = {0};
    find_hints(root, own_name, found);
    if (found[HINT_MARKS].count > 0) {
        hint_at_marks(&found[HINT_MARKS], root, options);
    }
    if (found[HINT_FORMATS].count > 0) {
        hint_at_formats(&found[HINT_FORMATS], options);
    }
    const hinted_columns *nearly = &found[HINT_MISFIT_OF_MARKS];
    if (nearly->count > 0) {
        WARN(options, NEARLY_FITS_MARKS, NULL, COLUMN_AND(nearly, nearly->first.marks.first_misfit));
    }
    nearly = &found[HINT_MISFIT_OF_FORMATS];
    if (nearly->count > 0) {
        WARN(options, NEARLY_FITS_FORMAT, NULL, COLUMN_AND(nearly, nearly->first.formats.first_misfit));
    }
}
