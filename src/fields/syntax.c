/* The choice of a field syntax. */
#include "fields/syntax.h"

#include "base/diagnostic.h"
const field_syntax syntax_none = {0};

/* The framings whose records are written in a syntax of their own. The others' are text, for options to
 * divide. */
static const struct {
    const framing_type *type;
    const field_syntax *syntax;
} implied[] = {{&framing_csv, &syntax_separated},       {&framing_json, &syntax_json},
               {&framing_json_values, &syntax_json},    {&framing_xml, &syntax_xml},
               {&framing_fastq, &syntax_fastq},         {&framing_fasta, &syntax_fasta},
               {&framing_members, &syntax_json_members}};

static recut_status choose_by_options(framing *f, recut_error *err) {
    static const struct {
        const char *option;
        const field_syntax *syntax;
    } given[] = {{"sep", &syntax_separated}, {"widths", &syntax_widths}, {"logfmt", &syntax_logfmt}};
    const char *first = NULL;
    f->syntax = &syntax_none;
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        if (options_is_set(f->options, given[i].option)) {
            TRY(first != NULL ? FAIL_AS(err, TWO_FIELD_SYNTAXES, NULL, first, given[i].option) : RECUT_OK);
            first = given[i].option;
            f->syntax = given[i].syntax;
        }
    }
    return RECUT_OK;
}

recut_status field_syntax_choose(framing *f, recut_error *err) {
    const recut_options *options = f->options;
    TRY(choose_by_options(f, err));
    for (size_t i = 0; i < COUNT_OF(implied); i++) {
        f->syntax = implied[i].type == f->type ? implied[i].syntax : f->syntax;
    }
    TRY(f->syntax->prepare != NULL ? f->syntax->prepare(f, err) : RECUT_OK);
    const bool has_nulls = options->null.data != NULL && !options->logfmt;
    const char *needy = options->columns != 0 ? "columns" : has_nulls ? "null" : NULL;
    if (needy != NULL && !framing_has_columns(f)) {
        return FAIL_AS(err, OPTION_NEEDS_COLUMNS, NULL, needy);
    }
    return RECUT_OK;
}

recut_status step_passes_test(const framing *f, const path_step *step, field element, buffer *scratch,
                              bool *passes, recut_error *err) {
    child_walk walk = children_of(f, element);
    walk.ends_with_attributes = true;
    bool is_very_name = false;
    *passes = false;
    for (child_field child; !is_very_name && children_next(&walk, &child);) {
        if (f->syntax->matches(step->test_name, child.name.raw)) {
            slice value;
            TRY(field_text(f, field_simplified(f, child.value), scratch, &value, err));
            is_very_name = child.name.raw.length == step->test_name.length;
            *passes = (*passes && !is_very_name) || slice_equal(value, step->test_value);
        }
    }
    return walk.fault == NULL ? RECUT_OK : FAIL_AS(err, MALFORMED_RECORD, NULL, walk.fault);
}

void field_syntax_close(framing *f) {
    if (f->syntax_own != NULL) {
        f->syntax->release(f->syntax_own);
        f->syntax_own = NULL;
    }
}
