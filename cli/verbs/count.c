#include "verb_output.h"

static recut_status print_total(printer *p, recut_error *err) {
    uint64_t total = 0;
    TRY(count_records(&p->in, &total, err));
    return printer_write_count(p, total, err);
}

recut_status verb_count(invocation *call, recut_error *err) {
    const char *keys = call->given[FLAG_BY];
    printer p;
    recut_status status = printer_open(call, &p, err);
    if (status == RECUT_OK) {
        status = keys != NULL ? count_by_key(&p.in, keys, verb_output_to(&p), err) : print_total(&p, err);
    }
    return printer_close(&p, status, err);
}
