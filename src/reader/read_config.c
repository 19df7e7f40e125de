#include "reader/read_config.h"

#include "fields/syntax.h"

recut_status read_config_open(const recut_options *options, const char *const *names, size_t name_count,
                              read_config *r, recut_error *err) {
    *r = (read_config){.options = options};
    TRY(framing_open(options, names, name_count, &r->framing, err));
    TRY(field_syntax_choose(&r->framing, err));
    return item_path_open(&r->framing, &r->each, err);
}

void read_config_set_aside(read_config *r, reject_handler handler) {
    r->rejects = handler;
    r->framing.recovers = true;
}

void read_config_drop_bad_records(read_config *r) {
    read_config_set_aside(r, (reject_handler){0});
}

/* Whatever looks into records still needs their spans. */
void read_config_only_count(read_config *r) {
    r->only_counts = !validator_reads_records(&r->validator, r->options) &&
                     r->framing.syntax->check == NULL && r->options->sep.data == NULL;
}

read_config read_config_for_rereading(const read_config *r) {
    read_config again = *r;
    again.rejects = (reject_handler){0};
    again.limit = NULL;
    again.hears_of_edges = NULL;
    again.silent = true;
    return again;
}

void read_config_close(read_config *r) {
    item_path_close(&r->each);
    field_syntax_close(&r->framing);
    framing_close(&r->framing);
}
