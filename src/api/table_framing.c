#include "api/table_framing.h"

#include "base/diagnostic.h"
#include "inspect/inspect.h"
#include "source/file_facts.h"

/* JSON Lines that are one array are not what their name says. Only a leading [ is worth a closer look. */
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

/* What the user gave stands. */
static recut_status adopt(const proposal *p, recut_options *options, recut_error *err) {
    for (const proposed_option *o = p->options; o < p->options + p->option_count; o++) {
        TRY(options_is_set(options, o->name)
                ? RECUT_OK
                : options_set(options, o->name, o->is_switch ? NULL : o->value, err));
    }
    return RECUT_OK;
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
    return adopt(&agreed, options, err);
}

/* A failure to read is left for the verb, which has its place and may set it aside. */
static bool starts_as_array(const recut_options *options, const char *path) {
    input_set first = {.config.options = options};
    bool may_be = false;
    recut_error ignored;
    const bool is_read = listing_make(options, &path, 1, &first.files, &ignored) == RECUT_OK &&
                         first.files.count > 0 && may_be_array(&first, 0, &may_be, &ignored) == RECUT_OK;
    input_set_close(&first);
    return is_read && may_be;
}

recut_status settle_json_lines(const char *const *paths, size_t count, recut_options *options,
                               recut_error *err) {
    bool needs_look = count > 0 && !framing_is_named(options);
    for (size_t i = 0; needs_look && i < count; i++) {
        needs_look = framing_type_of_name(paths[i]) == &framing_json_values && !file_is_read_once(paths[i]);
    }
    recut_options quiet = *options; /* it owns nothing */
    quiet.quiet = true;
    quiet.progress = NULL;
    if (!needs_look || !starts_as_array(&quiet, paths[0])) {
        return RECUT_OK;
    }
    input_set in = {.config.options = &quiet};
    proposal agreed = {.option_count = 0};
    recut_status status = listing_make(&quiet, paths, count, &in.files, err);
    for (size_t i = 0; status == RECUT_OK && i < in.files.count; i++) {
        status = inspect_file(&in, i, true, &agreed, err);
    }
    input_set_close(&in);
    return status == RECUT_OK ? adopt(&agreed, options, err) : status;
}
