#include "api/table_framing.h"

#include "base/diagnostic.h"
#include "inspect/inspect.h"

/* JSON Lines that are one array are not what their name says. Only a [ at the start is worth a closer look.
 */
static recut_status may_be_array(const input_set *in, size_t index, bool *may_be, recut_error *err) {
    stream *bytes = NULL;
    TRY(input_set_open_file(in, index, in->config.options->cancel, &bytes, err));
    uint8_t first = ' ';
    recut_status status = RECUT_OK;
    for (size_t got = 1;
         status == RECUT_OK && got > 0 && strchr(" \t\r\n\xef\xbb\xbf", first) != NULL && first != 0;) {
        status = bytes->read(bytes, &first, 1, &got, err);
    }
    stream_close(bytes);
    *may_be = first == '[';
    return status;
}

static recut_status refuse_as_unsure(const inspection *found, const char *name, buffer *likeliest,
                                     recut_error *err) {
    const proposal *best = &found->candidates[0].proposal;
    TRY(proposal_append_mentions(best, likeliest, err));
    const char *why = best->doubt[0] != '\0' || ARRAY_COUNT(found->notes) == 0
                          ? best->doubt
                          : (const char *)found->notes.items[0].data;
    return FAIL_AS(err, FRAMING_UNSURE, name, why, (const char *)likeliest->data);
}

/* *AGREED has no options until a file has given them. */
static recut_status take_answer(const inspection *found, const char *name, bool is_json_lines,
                                proposal *agreed, recut_error *err) {
    static const proposal as_named = {.options = {{"json-values", .is_switch = true}}, .option_count = 1};
    const proposal *best = &found->candidates[0].proposal;
    if (is_json_lines && proposal_value(best, "json") == NULL) {
        best = &as_named;
    } else if (!found->is_sure && agreed->option_count == 0) {
        buffer likeliest = {0};
        recut_status status = refuse_as_unsure(found, name, &likeliest, err);
        buffer_free(&likeliest);
        return status;
    }
    if (agreed->option_count > 0 && !proposals_have_same_options(agreed, best)) {
        return FAIL_AS(err, FRAMINGS_DIFFER, name, found->candidates[0].proposal.kind);
    }
    *agreed = *best;
    return RECUT_OK;
}

static recut_status inspect_file(const input_set *in, size_t index, bool is_json_lines, proposal *agreed,
                                 recut_error *err) {
    stream *bytes = NULL;
    inspection found = {0};
    const char *name = input_set_name(in, index);
    TRY(input_set_open_file(in, index, in->config.options->cancel, &bytes, err));
    recut_status status = inspect_stream(in->config.options, name, bytes, &found, err);
    if (status == RECUT_OK && found.sample.length > 0) {
        status = take_answer(&found, name, is_json_lines, agreed, err);
    }
    inspection_free(&found);
    return status;
}

recut_status table_settle_framing(const input_set *in, const bool *read_once, recut_options *options,
                                  recut_error *err) {
    const size_t count = in->files.count;
    const framing_type *type =
        count > 0 && !framing_is_named(options) ? framing_type_of_name(in->files.paths[0]) : NULL;
    bool needs_look = type == &framing_lines;
    for (size_t i = 0; i < count; i++) {
        /* Opening the files refuses names that disagree. */
        type = framing_type_of_name(in->files.paths[i]) == type ? type : NULL;
    }
    /* Whoever writes to a later pipe may be waiting for the files before it to be read. */
    for (size_t i = 0; type == &framing_json_values && !needs_look && i < count; i++) {
        TRY(i == 0 || !read_once[i] ? may_be_array(in, i, &needs_look, err) : RECUT_OK);
    }
    proposal agreed = {.option_count = 0};
    for (size_t i = 0; type != NULL && needs_look && i < count; i++) {
        TRY(agreed.option_count == 0 || !read_once[i]
                ? inspect_file(in, i, type == &framing_json_values, &agreed, err)
                : RECUT_OK);
    }
    for (const proposed_option *o = agreed.options; o < agreed.options + agreed.option_count; o++) {
        TRY(options_is_set(options, o->name)
                ? RECUT_OK
                : options_set(options, o->name, o->is_switch ? NULL : o->value, err));
    }
    return RECUT_OK;
}
