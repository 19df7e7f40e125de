#include "inspect/inspect.h"

#include "base/os.h"
#include "options/spelling.h"
#include "reader/public_source.h"

#include <recut/inspect.h>
#include <stdlib.h>

typedef struct {
    recut_inspection shown;
    buffer json;
    recut_options *options;
} owned_inspection;

void recut_inspection_free(recut_inspection *found) {
    owned_inspection *owned = (owned_inspection *)found;
    if (owned != NULL) {
        buffer_free(&owned->json);
        recut_options_free(owned->options);
        free(owned);
    }
}

static recut_status inspect_first(const input_set *in, inspection *found, recut_error *err) {
    if (in->files.count == 0) {
        return FAIL(err, RECUT_USAGE, "the source holds no file to inspect");
    }
    size_t chosen = inspect_choose_file(&in->files);
    stream *bytes = NULL;
    TRY(input_set_open_file(in, chosen, in->config.options->cancel, &bytes, err));
    return inspect_with_edges(in->config.options, input_set_name(in, chosen), bytes, found, err);
}

static recut_status adopt(const inspection *found, owned_inspection *owned, recut_error *err) {
    const proposal *best = &found->candidates[0].proposal;
    for (const proposed_option *o = best->options; o < best->options + best->option_count; o++) {
        TRY(recut_options_set(owned->options, o->name, o->is_switch ? NULL : o->value, err));
    }
    TRY(inspection_write_json(found, &owned->json, err));
    TRY(buffer_append(&owned->json, "", 1, err));
    owned->shown = (recut_inspection){(const char *)owned->json.data, owned->options};
    return RECUT_OK;
}

static recut_status fill_in(recut_source *source, owned_inspection *owned, recut_error *err) {
    input_set in;
    inspection found = {0};
    owned->options->cancel = public_source_token(source);
    recut_status status = public_source_list_inputs(source, owned->options, &in, err);
    status = status == RECUT_OK ? inspect_first(&in, &found, err) : status;
    status = status == RECUT_OK ? adopt(&found, owned, err) : status;
    owned->options->cancel = NULL; /* they may outlive the source */
    inspection_free(&found);
    input_set_close(&in);
    return status;
}

recut_status recut_inspect(const recut_options *options, recut_source *source, recut_inspection **found,
                           recut_error *error) {
    recut_error ignored;
    recut_error *err = error != NULL ? error : &ignored;
    *found = NULL;
    owned_inspection *owned = os_calloc(1, sizeof *owned);
    if (owned == NULL) {
        return FAIL_MEMORY(err);
    }
    recut_status status = options_copy(options, &owned->options, err);
    status = status == RECUT_OK ? fill_in(source, owned, err) : status;
    if (status != RECUT_OK) {
        recut_inspection_free(&owned->shown);
        return publish_failure(options, status, err, error);
    }
    *found = &owned->shown;
    return RECUT_OK;
}
