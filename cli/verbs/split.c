#include "verbs/split/split.h"
#include "invocation.h"

recut_status verb_split(invocation *call, recut_error *err) {
    split_rule rule = {0};
    TRY(invocation_number(call, FLAG_PARTS, 1, MOST_PARTS, &rule.parts, err));
    TRY(invocation_number(call, FLAG_RECORDS, 1, INT64_MAX, &rule.records, err));
    TRY(invocation_size(call, FLAG_SIZE, 1, INT64_MAX, &rule.size, err));
    if ((rule.parts != 0) + (rule.records != 0) + (rule.size != 0) != 1) {
        return FAIL(err, RECUT_USAGE, "split needs exactly one of --parts N, --records N and --size SIZE");
    }
    if (call->options->output.data == NULL) {
        return FAIL(err, RECUT_USAGE, "split needs -o DIR, a new directory for the parts");
    }
    return split_inputs(call->options, call->inputs, call->input_count, rule, err);
}
