/* Lets a query write through a printer. */
#ifndef RECUT_CLI_QUERY_OUTPUT_H
#define RECUT_CLI_QUERY_OUTPUT_H

#include "printer.h"
#include "verbs/verbs.h"

static inline recut_status write_for_query(void *p, const input *from, slice text, recut_error *err) {
    return from != NULL ? printer_write(p, from, text, err) : printer_write_text(p, text, err);
}

static inline query_output query_output_to(printer *p) {
    return (query_output){write_for_query, p};
}

#endif
