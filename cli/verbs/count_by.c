#include "verb_output.h"

recut_status verb_count_by(invocation *call, recut_error *err) {
    printer p;
    recut_status status = printer_open(call, &p, err);
    if (status == RECUT_OK) {
        status = count_by_key(&p.in, call->given[FLAG_BY], verb_output_to(&p), err);
    }
    return printer_close(&p, status, err);
}
