#include "parquet.h"
#include "verb_output.h"

recut_status verb_sort(invocation *call, recut_error *err) {
    sort_request request = {.keys = call->given[FLAG_KEY],
                            .numeric = call->given[FLAG_NUMERIC_SORT] != NULL,
                            .reverse = call->given[FLAG_REVERSE] != NULL,
                            .unique = call->given[FLAG_SORT_UNIQUE] != NULL};
    if (writes_parquet(call)) {
        return write_parquet(call, (record_chooser){0}, &request, err);
    }
    printer p;
    recut_status status = printer_open(call, &p, err);
    if (status == RECUT_OK) {
        status = sort_records(&p.in, &p.as.form, &request, verb_output_to(&p), err);
    }
    return printer_close(&p, status, err);
}
