#include "verbs/verbs.h"

static recut_status add_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch;
    (void)err;
    *(uint64_t *)context += b->count;
    return RECUT_OK;
}

recut_status count_records(input_set *in, uint64_t *total, recut_error *err) {
    read_config_only_count(&in->config);
    return input_set_read(in, &(consumer){.context = total, .commit = add_batch}, err);
}
