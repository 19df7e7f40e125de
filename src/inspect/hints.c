#include "inspect/hints.h"

#include "base/diagnostic.h"
#include "framing/json/grammar.h"
#include "inspect/detect/json_paths.h"
#include "inspect/detect/proposal.h"
#include "inspect/detect/text.h"
#include "options/warn.h"
#include "source/file.h"
#include "source/file_facts.h"

static slice without_mark(slice bytes) {
    const slice mark = slice_of("\xEF\xBB\xBF");
    return slice_from(bytes, starts_with(bytes, mark) ? mark.length : 0);
}

static recut_status advise(const file_start *start, buffer *text, recut_error *err) {
    const framing *f = start->framing;
    const detector *d = detector_of(f->type);
    if (d->improve == NULL) {
        return RECUT_OK;
    }
    text_sample s = {.name = name_of_path(start->path),
                     .given = f->options,
                     .bytes = without_mark(start->bytes),
                     .final = start->final,
                     .is_pipe = file_is_read_once(start->path),
                     .isa = f->isa};
    proposal p = {.score = 0};
    TRY(d->improve(f, &s, start->records, &p, err));
    if (p.score == 0) {
        return RECUT_OK;
    }
    TRY(buffer_printf(text, err, "%s; try", p.why));
    return f->options->spelling == RECUT_SPELL_FLAGS ? proposal_append_flags(&p, start->path, text, err)
                                                     : proposal_append_mentions(&p, text, err);
}

const adviser inspect_adviser = {advise, json_describe_paths};

/* Whether the start of a file shows it to be anything but one object. */
static bool is_not_one_object(slice bytes) {
    const size_t at = json_skip_space(bytes, 0);
    if (at == bytes.length || bytes.data[at] != '{') {
        return at < bytes.length;
    }
    const json_extent value = json_read_value(bytes, at, false, MOST_NESTING, true);
    return value.whole && json_skip_space(bytes, value.end) < bytes.length;
}

/* Leaves S empty for a file that is not one object, which mostly shows early. */
static recut_status read_one_object(stream *from, buffer *room, text_sample *s, recut_error *err) {
    for (size_t wanted = 16 * KIB; wanted <= MIB && !s->final; wanted *= 8) {
        TRY(buffer_reserve(room, wanted - room->length, err));
        for (size_t got = 0; !s->final && room->length < wanted; room->length += got) {
            TRY(from->read(from, room->data + room->length, wanted - room->length, &got, err));
            s->final = got == 0;
        }
        s->bytes = without_mark(buffer_slice(room));
        if (is_not_one_object(s->bytes)) {
            s->bytes.length = 0;
            break;
        }
    }
    return RECUT_OK;
}

/* The reader says this of a larger one, whatever is made of it. */
static recut_status note_small_wrapper(const input_set *in, const text_sample *s, const proposal *best,
                                       buffer *advice, recut_error *err) {
    if (proposal_value(best, "path") == NULL || best->doubt[0] != '\0' ||
        s->bytes.length >= SMALL_DOCUMENT_BYTES) {
        return RECUT_OK;
    }
    TRY(buffer_printf(advice, err, "the one row holds a whole array, whose elements can be the rows; try"));
    TRY(proposal_append_mentions(best, advice, err));
    WARN(s->given, BETTER_FRAMING, input_set_name(in, 0), (const char *)advice->data);
    return RECUT_OK;
}

/* Many small files are likely to be a record each, whatever they hold. */
static recut_status judge_first_file(const input_set *in, const text_sample *s, buffer *advice,
                                     recut_error *err) {
    proposal_list list = {.count = 0};
    if (s->bytes.length == 0 || (s->final && in->files.count > 1)) {
        return RECUT_OK;
    }
    TRY(detector_json.propose(s, &list, err));
    if (list.count == 0 || proposal_value(list.items, "members") == NULL) {
        return list.count > 0 ? note_small_wrapper(in, s, list.items, advice, err) : RECUT_OK;
    }
    TRY(proposal_append_mentions(list.items, advice, err));
    return FAIL_AS(err, OBJECT_OF_RECORDS, input_set_name(in, 0), (const char *)advice->data);
}

recut_status refuse_object_of_records(const input_set *in, const recut_options *options, recut_error *err) {
    const bool names_columns = options->fields.data != NULL || options->types.data != NULL ||
                               options->schema.data != NULL || options->each.data != NULL;
    if (names_columns || framing_is_named(options) || in->files.count == 0 ||
        framing_type_of_name(in->files.paths[0]) != &framing_json) {
        return RECUT_OK;
    }
    text_sample s = {.given = options};
    TRY(isa_choose(&s.isa, err));
    stream *bytes = NULL;
    buffer room = {0};
    buffer advice = {0};
    recut_status status = input_set_open_file(in, 0, options->cancel, &bytes, err);
    status = status == RECUT_OK ? read_one_object(bytes, &room, &s, err) : status;
    stream_close(bytes);
    status = status == RECUT_OK          ? judge_first_file(in, &s, &advice, err)
             : status == RECUT_NO_MEMORY ? status
                                         : RECUT_OK;
    buffer_free(&room);
    buffer_free(&advice);
    return status;
}
