#include "base/diagnostic.h"
#include "record/output_name.h"
#include "verb_output.h"

recut_status verb_check(invocation *call, recut_error *err) {
    const char *name = option_string(&call->options->output);
    if (name != NULL && output_name_form(name) != FORM_RAW) {
        slice extension = framing_extension_of(name);
        return FAIL_AS(err, NAME_OF_REPORT, name, (int)extension.length, (const char *)extension.data);
    }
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
