#include "parquet.h"
#include "verb_output.h"

static recut_status print_chosen(const invocation *call, grep_choice *choice, recut_error *err) {
    printer p;
    recut_status status = printer_open(call, &p, err);
    if (status == RECUT_OK) {
        status = grep_records(&p.in, &p.as.form, choice->request, verb_output_to(&p), &choice->chosen, err);
    }
    if (status == RECUT_OK && choice->request->count_only) {
        status = printer_write_count(&p, choice->chosen, err);
    }
    return printer_close(&p, status, err);
}

recut_status verb_grep(invocation *call, recut_error *err) {
    grep_request request = {.pattern = call->pattern,
                            .keys = call->given[FLAG_GREP_KEY],
                            .invert = call->given[FLAG_INVERT_MATCH] != NULL,
                            .ignore_case = call->given[FLAG_IGNORE_CASE] != NULL,
                            .literal = call->given[FLAG_FIXED_STRINGS] != NULL,
                            .count_only = call->given[FLAG_COUNT] != NULL};
    grep_choice choice = {.request = &request};
    TRY(writes_parquet(call) && !request.count_only ? write_parquet(call, grep_chooser(&choice), NULL, err)
                                                    : print_chosen(call, &choice, err));
    call->exit_status = choice.chosen == 0 ? EXIT_NEGATIVE : 0;
    return RECUT_OK;
}
