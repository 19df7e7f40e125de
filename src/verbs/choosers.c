#include "verbs/choosers.h"

static recut_status read_range(void *range, input_set *in, const consumer *use, recut_error *err) {
    return cat_records(in, NULL, range, (verb_output){.records = use}, err);
}

record_chooser range_chooser(record_range *range) {
    return (record_chooser){read_range, range};
}

static recut_status read_matches(void *context, input_set *in, const consumer *use, recut_error *err) {
    grep_choice *choice = context;
    return grep_records(in, NULL, choice->request, (verb_output){.records = use}, &choice->chosen, err);
}

record_chooser grep_chooser(grep_choice *choice) {
    return (record_chooser){read_matches, choice};
}
