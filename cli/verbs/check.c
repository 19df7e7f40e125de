#include "verb_output.h"

recut_status verb_check(invocation *call, recut_error *err) {
    check_request request = {.unique = call->given[FLAG_CHECK_UNIQUE]};
    uint64_t problems = 0;
    printer p;
    recut_status status = printer_open(call, &p, err);
    if (status == RECUT_OK) {
        status = check_records(&p.in, call->options, &request, verb_output_to(&p), &problems, err);
    }
    call->exit_status = problems > 0 ? EXIT_NEGATIVE : 0; /* it stands even if the output is closed */
    return printer_close(&p, status, err);
}
