#include "api/table_framing.h"

#include "base/diagnostic.h"
#include "framing/xml/names.h"
#include "inspect/hints.h"
#include "inspect/inspect.h"
#include "source/file_facts.h"

/* What the files so far have said. It starts as zeros. */
typedef struct {
    proposal answer; /* it has no options until a file has given them */
    buffer first_line;
    bool is_of_one_line; /* the file that gave it holds no more */
    sampled_names outer_elements;
    bool has_many_elements; /* more than that can hold */
} agreement;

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

static slice doubt_of(const inspection *found) {
    const proposal *best = &found->candidates[0].proposal;
    return best->doubt[0] != '\0' || ARRAY_COUNT(found->notes) == 0 ? slice_of(best->doubt)
                                                                    : buffer_slice(&found->notes.items[0]);
}

static recut_status refuse_as_unsure(const proposal *best, slice why, const char *name, recut_error *err) {
    buffer likeliest = {0};
    recut_status status = proposal_append_mentions(best, &likeliest, err);
    if (status == RECUT_OK) {
        status = FAIL_AS(err, FRAMING_UNSURE, name, (int)why.length, (const char *)why.data,
                         (const char *)likeliest.data);
    }
    buffer_free(&likeliest);
    return status;
}

/* Adds the elements of TEXT that lie in none of the RECORDS. False if they are too many. */
static bool add_outer_elements(slice text, const xml_setup *records, sampled_names *outer) {
    bool has_room = true;
    size_t open_records = 0;
    for (size_t at = 0; at < text.length;) {
        const uint8_t *next = memchr(text.data + at, '<', text.length - at);
        if (next == NULL) {
            break;
        }
        at = (size_t)(next - text.data);
        const xml_markup m = xml_read_markup(text, at);
        bool is_record = false;
        for (size_t i = 0; i < records->count; i++) {
            is_record |= xml_name_matches(records->each[i], m.name);
        }
        if (is_record) {
            open_records += m.kind == XML_START_TAG;
            open_records -= m.kind == XML_END_TAG && open_records > 0;
        } else if (open_records == 0 && (m.kind == XML_START_TAG || m.kind == XML_EMPTY_TAG)) {
            has_room &= sampled_names_add(outer, m.name);
        }
        at = max_size(m.end, at + 1);
    }
    return has_room;
}

/* XML and JSON pass over what lies around their records. Nobody has asked for that here, so it must hold no
 * others: the reading checks that of XML, and a JSON wrapper has to end within the sample. */
static recut_status guard_surroundings(const inspection *found, const char *name, agreement *agreed,
                                       recut_error *err) {
    const proposal *best = &found->candidates[0].proposal;
    const char *elements = proposal_value(best, "xml");
    const char *path = proposal_value(best, proposal_value(best, "path") != NULL ? "path" : "members");
    bool is_guarded = path == NULL || path[0] == '\0';
    if (elements != NULL) {
        xml_setup records = {.count = 0};
        TRY(xml_names_parse(elements, &records, err));
        agreed->has_many_elements |=
            !add_outer_elements(buffer_slice(&found->sample.bytes), &records, &agreed->outer_elements);
        agreed->outer_elements.is_exhaustive |= !found->sample.is_whole;
    }
    is_guarded = (is_guarded || found->sample.is_whole) &&
                 !(agreed->has_many_elements && agreed->outer_elements.is_exhaustive);
    return is_guarded ? RECUT_OK
                      : refuse_as_unsure(best, slice_of("Others may follow those at its start."), name, err);
}

/* With the separator and the header given, what `inspect` may doubt of a table is settled. */
static bool is_sure(const inspection *found, const recut_options *given) {
    return found->is_sure || (given->sep.data != NULL && (given->header || given->no_header) &&
                              proposal_value(&found->candidates[0].proposal, "csv") != NULL);
}

static slice first_line_of(slice text) {
    const uint8_t *end = memchr(text.data, '\n', text.length);
    return end != NULL ? (slice){text.data, (size_t)(end - text.data)} : text;
}

static recut_status take_answer(const inspection *found, const recut_options *given, const char *name,
                                bool is_json_lines, agreement *agreed, recut_error *err) {
    static const proposal as_named = {.options = {{"json-values", .is_switch = true}}, .option_count = 1};
    const slice line = first_line_of(buffer_slice(&found->sample.bytes));
    const bool is_one_line = found->sample.bytes.length <= line.length + 1;
    bool has_answer = agreed->answer.option_count > 0;
    /* A header with no rows looks like no table, so the files that do have rows under it decide. */
    if (has_answer && slice_equal(line, buffer_slice(&agreed->first_line))) {
        if (is_one_line) {
            return RECUT_OK;
        }
        has_answer = !agreed->is_of_one_line;
    }
    const proposal *best = &found->candidates[0].proposal;
    if (is_json_lines && proposal_value(best, "json") == NULL) {
        best = &as_named;
    } else if (!has_answer && !is_sure(found, given)) {
        return refuse_as_unsure(best, doubt_of(found), name, err);
    } else {
        TRY(guard_surroundings(found, name, agreed, err));
    }
    if (has_answer) {
        agreed->is_of_one_line = false;
        return proposals_have_same_options(&agreed->answer, best)
                   ? RECUT_OK
                   : FAIL_AS(err, FRAMINGS_DIFFER, name, found->candidates[0].proposal.kind);
    }
    agreed->answer = *best;
    agreed->is_of_one_line = is_one_line;
    agreed->first_line.length = 0;
    return buffer_append(&agreed->first_line, line.data, line.length, err);
}

static recut_status inspect_file(const input_set *in, size_t index, bool is_json_lines, agreement *agreed,
                                 recut_error *err) {
    stream *bytes = NULL;
    inspection found = {0};
    const char *name = input_set_name(in, index);
    TRY(input_set_open_file(in, index, in->config.options->cancel, &bytes, err));
    recut_status status = inspect_stream(in->config.options, name, bytes, &found, err);
    if (status == RECUT_OK && found.sample.length > 0) {
        status = take_answer(&found, in->config.options, name, is_json_lines, agreed, err);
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

/* READ_ONCE may be NULL for none. */
static recut_status inspect_files(const input_set *in, const bool *read_once, bool is_json_lines,
                                  recut_options *options, recut_error *err) {
    agreement agreed = {.is_of_one_line = false};
    recut_status status = RECUT_OK;
    for (size_t i = 0; status == RECUT_OK && i < in->files.count; i++) {
        if (agreed.answer.option_count == 0 || read_once == NULL || !read_once[i]) {
            status = inspect_file(in, i, is_json_lines, &agreed, err);
        } else {
            agreed.outer_elements.is_exhaustive = true;
        }
    }
    buffer_free(&agreed.first_line);
    options->outer_elements = agreed.outer_elements;
    return status == RECUT_OK ? adopt(&agreed.answer, options, err) : status;
}

recut_status table_settle_framing(const input_set *in, const bool *read_once, recut_options *options,
                                  recut_error *err) {
    const size_t count = in->files.count;
    const framing_type *type =
        count > 0 && !framing_is_named(options) ? framing_type_of_name(in->files.paths[0]) : NULL;
    bool needs_look = type == &framing_lines || type == &framing_xml;
    for (size_t i = 0; i < count; i++) {
        /* Opening the files refuses names that disagree. */
        type = framing_type_of_name(in->files.paths[i]) == type ? type : NULL;
    }
    /* Whoever writes to a later pipe may be waiting for the files before it to be read. */
    for (size_t i = 0; type == &framing_json_values && !needs_look && i < count; i++) {
        TRY(i == 0 || !read_once[i] ? may_be_array(in, i, &needs_look, err) : RECUT_OK);
    }
    TRY(count > 0 && !read_once[0] ? refuse_object_of_records(in, options, err) : RECUT_OK);
    return type != NULL && needs_look
               ? inspect_files(in, read_once, type == &framing_json_values, options, err)
               : RECUT_OK;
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
    recut_status status = listing_make(&quiet, paths, count, &in.files, err);
    status = status == RECUT_OK ? inspect_files(&in, NULL, true, options, err) : status;
    input_set_close(&in);
    return status;
}
