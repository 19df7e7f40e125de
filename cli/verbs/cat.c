#include "base/escape.h"
#include "options/value.h"
#include "parquet.h"
#include "verb_output.h"

#include <stdio.h>

static recut_status parse_range(const char *text, uint64_t *first, uint64_t *last, recut_error *err) {
    char from[32];
    int length = (int)strcspn(text, "-");
    const char *to = text[length] == '-' ? text + length + 1 : from;
    bool valid = snprintf(from, sizeof from, "%.*s", length, text) < (int)sizeof from &&
                 value_number("range", from, 1, *last, first, err) == RECUT_OK &&
                 (*to == '\0' || value_number("range", to, *first, *last, last, err) == RECUT_OK);
    return valid ? RECUT_OK
                 : FAIL(err, RECUT_USAGE,
                        "--range takes record numbers from 1, the lower first, as in 7, 7-9 or 7-; not '%s'",
                        ESCAPED(text));
}

recut_status verb_cat(invocation *call, recut_error *err) {
    const char *text = call->given[FLAG_RANGE];
    record_range range = {1, UINT64_MAX};
    if (text != NULL) {
        TRY(parse_range(text, &range.first, &range.last, err));
    }
    if (writes_parquet(call)) {
        return write_parquet(call, text != NULL ? range_chooser(&range) : (record_chooser){0}, NULL, err);
    }
    printer p;
    recut_status status = printer_open(call, &p, err);
    if (status == RECUT_OK) {
        status = cat_records(&p.in, &p.as.form, text != NULL ? &range : NULL, verb_output_to(&p), err);
    }
    return printer_close(&p, status, err);
}
