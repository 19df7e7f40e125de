#include "printer.h"

static recut_status add_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch;
    (void)err;
    *(uint64_t *)context += b->count;
    return RECUT_OK;
}

static recut_status print_total(printer *p, recut_error *err) {
    uint64_t total = 0;
    TRY(input_set_read(&p->in, &(consumer){.context = &total, .commit = add_batch}, err));
    return printer_write_count(p, total, err);
}

recut_status verb_count(invocation *call, recut_error *err) {
    if (call->given[FLAG_BY] != NULL) {
        return verb_count_by(call, err);
    }
    printer p;
    recut_status status = printer_open(call, &p, err);
    if (status == RECUT_OK) {
        status = print_total(&p, err);
    }
    return printer_close(&p, status, err);
}
