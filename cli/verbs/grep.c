#include "verb_output.h"

recut_status verb_grep(invocation *call, recut_error *err) {
    grep_request request = {.pattern = call->pattern,
                            .keys = call->given[FLAG_GREP_KEY],
                            .invert = call->given[FLAG_INVERT_MATCH] != NULL,
                            .ignore_case = call->given[FLAG_IGNORE_CASE] != NULL,
                            .literal = call->given[FLAG_FIXED_STRINGS] != NULL,
                            .count_only = call->given[FLAG_COUNT] != NULL};
    uint64_t chosen = 0;
    printer p;
    recut_status status = printer_open(call, &p, err);
    if (status == RECUT_OK) {
        status = grep_records(&p.in, &p.as.form, &request, verb_output_to(&p), &chosen, err);
    }
    if (status == RECUT_OK && request.count_only) {
        status = printer_write_count(&p, chosen, err);
    }
    TRY(printer_close(&p, status, err));
    call->exit_status = chosen == 0 ? EXIT_NEGATIVE : 0;
    return RECUT_OK;
}
