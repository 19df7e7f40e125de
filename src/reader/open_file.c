#include "reader/open_file.h"

#include "base/escape.h"
#include "base/utf8.h"
#include "base/wide_text.h"
#include "fields/file_state.h"
#include "framing/footer/scan.h"
#include "framing/footer/trailer.h"
#include "framing/line_walk.h"
#include "options/warn.h"
#include "reader/bad_records.h"
#include "reader/edges/judge.h"
#include "source/file.h"
#include "source/source.h"

static slice unconsumed(const open_file *f) {
    return f->consumed > 0 ? slice_from(buffer_slice(&f->ahead), f->consumed) : buffer_slice(&f->ahead);
}

static recut_status check_text(const open_file *f, uint64_t offset, const uint8_t *bytes, size_t *length,
                               recut_error *err) {
    return f->bytes->check_text != NULL ? f->bytes->check_text(f->bytes, offset, bytes, length, err)
                                        : RECUT_OK;
}

/* Takes up to MOST more bytes from the stream. */
static recut_status look_ahead(open_file *f, size_t most, recut_error *err) {
    if (f->consumed > 0) {
        f->ahead.length -= f->consumed;
        memmove(f->ahead.data, f->ahead.data + f->consumed, f->ahead.length);
        f->consumed = 0;
    }
    TRY(buffer_reserve(&f->ahead, most, err));
    uint8_t *room = f->ahead.data + f->ahead.length;
    size_t got = 0;
    if (f->input.random_access) {
        uint64_t offset = f->input.start.offset + f->ahead.length;
        got = min_size(most, f->input.size - offset);
        TRY(got > 0 ? f->bytes->read_at(f->bytes, offset, room, got, err) : RECUT_OK);
        recut_status status = check_text(f, offset, room, &got, err);
        TRY(got == 0 ? status : RECUT_OK);
        f->drained = offset + got == f->input.size;
    } else {
        TRY(f->bytes->read(f->bytes, room, most, &got, err));
        f->drained = got == 0;
    }
    f->ahead.length += got;
    return RECUT_OK;
}

static void pass_head(open_file *f, size_t length) {
    cut *start = &f->input.start;
    slice passed = {unconsumed(f).data, length};
    cut_advance(start, passed, count_line_ends[f->input.framing.isa](passed.data, length, start->after_cr));
    f->consumed += length;
}

/* A pipe is not waited on for bytes that could not complete the mark. */
static recut_status find_byte_order_mark(open_file *f, bool *found, recut_error *err) {
    slice mark = slice_of(UTF8_MARK);
    do {
        TRY(look_ahead(f, WIDE_TEXT_SAMPLE - f->ahead.length, err));
    } while (!f->drained && f->ahead.length < mark.length &&
             memcmp(f->ahead.data, mark.data, f->ahead.length) == 0);
    *found = starts_with(buffer_slice(&f->ahead), mark);
    return RECUT_OK;
}

static bool holds_nul(slice bytes) {
    return bytes.length > 0 && memchr(bytes.data, '\0', bytes.length) != NULL;
}

/* Nothing is decoded on a guess. A pipe is waited on only once it has given a NUL that no option explains. */
static recut_status check_for_wide_text(open_file *f, const recut_options *options, recut_error *err) {
    if (!holds_nul(unconsumed(f)) || options->encoding.data != NULL || f->bytes->is_transcoded ||
        holds_nul(buffer_slice(&options->record_delimiter)) || holds_nul(buffer_slice(&options->sep))) {
        return RECUT_OK;
    }
    while (!f->drained && f->ahead.length < WIDE_TEXT_SAMPLE) {
        TRY(look_ahead(f, WIDE_TEXT_SAMPLE - f->ahead.length, err));
    }
    const slice start = unconsumed(f);
    const char *encoding = wide_text_encoding(start);
    if (encoding == NULL) {
        return RECUT_OK;
    }
    const slice rest = slice_from(start, utf8_valid_length(start.data, start.length));
    return rest.length == 0 ||
                   (start.length >= WIDE_TEXT_SAMPLE && utf8_character_length(rest.data, rest.length) > 0)
               ? FAIL_AS(err, UNMARKED_WIDE_TEXT, f->input.name, encoding, encoding)
               : FAIL_AS(err, UNMARKED_WIDE_TEXT_OR_BINARY, f->input.name, encoding, encoding);
}

static recut_status pass_byte_order_mark(open_file *f, const read_config *config, recut_error *err) {
    bool found = false;
    TRY(find_byte_order_mark(f, &found, err));
    if (!options_reads_binary(config->options)) {
        f->input.has_mark = found;
        pass_head(f, found ? strlen(UTF8_MARK) : 0);
        return found || config->takes_wide_text ? RECUT_OK : check_for_wide_text(f, config->options, err);
    }
    if (found && !config->silent && config->options->skip == 0) {
        WARN(config->options, MARK_AS_DATA, f->input.name);
    }
    return RECUT_OK;
}

static recut_status skip_lines(open_file *f, uint64_t count, const cancel_token *w, recut_error *err) {
    while (count > 0) {
        slice bytes = unconsumed(f);
        bytes.length -= !f->drained && bytes.length > 0 && bytes.data[bytes.length - 1] == '\r';
        marks ends;
        marks_open(&ends, find_line_ends[f->input.framing.isa], (byte_pair){0}, bytes, 0);
        size_t end = 0;
        count -= marks_pass(&ends, count, &end);
        pass_head(f, count == 0 ? after_line_end(bytes, end) : bytes.length);
        if (count == 0 || f->drained) {
            break;
        }
        if (is_cancelled(w)) {
            return FAIL_CANCELLED(err);
        }
        TRY(look_ahead(f, 64 * KIB, err));
    }
    return RECUT_OK;
}

static recut_status read_declarations(open_file *f, const read_config *config, recut_error *err) {
    input *in = &f->input;
    file_head head = {0};
    while (head.outcome == HEAD_NEEDS_MORE) {
        size_t wanted = max_size(2 * unconsumed(f).length, 64 * KIB + 1);
        if (in->framing.head_is_short) {
            wanted = 0;
            TRY(head.file != NULL && !f->drained ? look_ahead(f, 4 * KIB, err) : RECUT_OK);
        }
        while (!f->drained && unconsumed(f).length < wanted) {
            TRY(look_ahead(f, min_size(wanted - unconsumed(f).length, 64 * MIB), err));
        }
        head = (file_head){.file = name_of_path(in->name),
                           .bytes = unconsumed(f),
                           .final = f->drained,
                           .silent = config->silent};
        TRY(hide_footer_from_head(&config->framing, &head, err));
        TRY(in->framing.type->read_head(&in->framing, &head, err));
    }
    if (head.outcome == HEAD_BAD) {
        return bad_record_fail(&(batch){.input = in, .start = in->start, .bytes = head.bytes.data}, &head.bad,
                               err);
    }
    const field_syntax *syntax = in->framing.syntax;
    TRY(syntax->open_file != NULL
            ? syntax->open_file(&in->framing, head.bytes,
                                config->validator.takes_apart || config->each.record_syntax != NULL, err)
            : RECUT_OK);
    in->has_header = head.has_header;
    in->declares_sep = head.declares_sep;
    in->columns = head.columns;
    pass_head(f, head.length);
    if (head.has_header) {
        size_t end = head.length - head.dropped;
        TRY(buffer_append(&in->header, head.bytes.data + head.header.begin, end - head.header.begin, err));
        in->header_end_length = end - head.header.end;
        in->header.length -= in->header_end_length;
    }
    return RECUT_OK;
}

/* Under "widths" a file has its columns without a row, unless it lacks the header that was to name them. */
static void take_given_columns(input *in) {
    const framing *f = &in->framing;
    in->has_header |= f->has_given_names;
    if (f->options->widths.data != NULL && (in->has_header || !f->expects_header)) {
        in->columns = f->columns;
    }
}

recut_status open_file_init(const read_config *config, const char *name, stream *bytes, open_file *f,
                            recut_error *err) {
    *f = (open_file){.bytes = bytes,
                     .input = {.name = name,
                               .framing = config->framing,
                               .start = {.line = 1, .number = 1},
                               .random_access = bytes->read_at != NULL,
                               .size = bytes->read_at != NULL ? bytes->size : 0}};
    if (bytes->missing_format != NULL && !config->silent) {
        WARN(config->options, NOT_COMPRESSED, name, bytes->missing_format);
    }
    TRY(pass_byte_order_mark(f, config, err));
    f->input.framing.encoding_is_known =
        f->input.has_mark || bytes->is_transcoded || config->options->encoding.data != NULL;
    f->input.framing.head_rows = config->options->skip;
    TRY(skip_lines(f, config->options->skip, config->options->cancel, err));
    if (config->framing.type->read_head != NULL && !config->framing.is_headless) {
        TRY(read_declarations(f, config, err));
    }
    take_given_columns(&f->input);
    if (config->validator.check_head != NULL) {
        TRY(config->validator.check_head(config->validator.context, &f->input, config->silent, err));
    }
    f->next = f->input.start.offset;
    open_file_drop_ahead(f);
    return RECUT_OK;
}

recut_status open_file_settle_root(const unread_file *file, recut_error *err) {
    input *in = &file->file->input;
    document_root **shared = in->ordinal == 0 ? file->config->first_root : NULL;
    if (shared != NULL && *shared != NULL) {
        document_root_hold(in->framing.root = *shared);
        return RECUT_OK;
    }
    const record_validator *v = &file->config->validator;
    while (v->settle_root == NULL && v->next != NULL) {
        v = v->next;
    }
    TRY(v->settle_root != NULL ? v->settle_root(file, err) : RECUT_OK);
    /* Its names would borrow from keys that last for only one reading. */
    if (shared != NULL && in->framing.root != NULL && ARRAY_COUNT(in->framing.root->names) == 0) {
        document_root_hold(*shared = in->framing.root);
    }
    return RECUT_OK;
}

slice open_file_ahead(const open_file *f) {
    return unconsumed(f);
}

recut_status open_file_look_ahead(open_file *f, size_t most, recut_error *err) {
    return look_ahead(f, most, err);
}

void open_file_drop_ahead(open_file *f) {
    if (f->input.random_access) {
        buffer_free(&f->ahead);
        f->consumed = 0;
        f->drained = false;
    }
}

void open_file_move(open_file *f, uint64_t offset) {
    f->next = f->input.random_access ? min_size(offset, f->input.size) : offset;
    f->consumed = f->ahead.length;
    f->drained = false;
}

recut_status open_file_next_range(open_file *f, size_t most, range *r, recut_error *err) {
    most = f->input.random_access ? min_size(most, f->input.size - f->next) : most;
    TRY(range_reset(r, f->next, most, err));
    r->first = f->next == f->input.start.offset;
    r->after_cr = r->first && f->input.start.after_cr;
    if (f->input.random_access) {
        r->length = most;
        r->final = f->next + most == f->input.size;
    } else if (f->consumed < f->ahead.length) {
        r->length = min_size(most, unconsumed(f).length);
        memcpy(r->bytes, unconsumed(f).data, r->length);
        f->consumed += r->length;
    } else {
        buffer_free(&f->ahead);
        recut_status status =
            f->drained ? RECUT_OK : f->bytes->read(f->bytes, r->bytes, most, &r->length, err);
        r->broken = status != RECUT_OK;
        r->length = r->broken ? 0 : r->length;
        r->final = !r->broken && r->length == 0;
    }
    r->checks = stream_checks_of(f->bytes);
    f->next += r->length;
    return RECUT_OK;
}

recut_status open_file_load_range(const open_file *f, range *r, recut_error *err) {
    if (!f->input.random_access || r->length == 0) {
        return RECUT_OK;
    }
    TRY(f->bytes->read_at(f->bytes, r->offset, r->bytes, r->length, err));
    r->broken = check_text(f, r->offset, r->bytes, &r->length, err) != RECUT_OK;
    r->final &= !r->broken;
    return RECUT_OK;
}

recut_status open_file_take_samples(open_file *f, const read_config *config, const scan_result *accepted,
                                    recut_error *err) {
    TRY(hints_take(&f->hints, config, accepted, err));
    return config->hears_of_edges != NULL ? edge_rows_take(&f->edges, accepted, err) : RECUT_OK;
}

recut_status open_file_explain_failure(const open_file *f, recut_error *err) {
    source_check_not_overwritten(f->bytes, name_of_path(f->input.name), err);
    return err->code;
}

recut_status open_file_finish(const open_file *f, const read_config *config, uint64_t end, scan_stats stats,
                              recut_error *err) {
    const input *in = &f->input;
    const char *name = name_of_path(in->name);
    if (!config->silent) {
        TRY(source_check_at_end(f->bytes, config->options, name, err));
        bool is_empty = end == in->start.offset && in->header.length == 0;
        if (!is_empty && framing_check_at_end(&in->framing, stats, name, err) != RECUT_OK) {
            hints_add_paths(&f->hints, &in->framing, err);
            return err->code;
        }
    }
    /* A silent reading may be the only one, as for a schema. */
    TRY(trailer_check(&in->framing, &stats, name, err));
    return config->hears_of_edges != NULL ? edges_warn(config->hears_of_edges, in, &f->edges, err) : RECUT_OK;
}

void open_file_close(open_file *f) {
    stream_close(f->bytes);
    buffer_free(&f->ahead);
    buffer_free(&f->input.header);
    file_state_release(&f->input.framing);
    hint_sample_free(&f->hints);
    edge_rows_free(&f->edges);
}
