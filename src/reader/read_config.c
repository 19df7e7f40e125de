#include "reader/read_config.h"

recut_status reading_open(const recut_options *options, const char *const *names, size_t name_count,
                          reading *r, recut_error *err) {
    *r = (reading){.options = options};
    return framing_open(options, names, name_count, &r->framing, err);
}

void reading_set_aside(reading *r, reject_handler handler) {
    r->rejects = handler;
    r->framing.recovers = true;
}

reading reading_again(const reading *r) {
    reading again = *r;
    again.rejects = (reject_handler){0};
    again.silent = true;
    return again;
}

void reading_close(reading *r) {
    framing_close(&r->framing);
}
