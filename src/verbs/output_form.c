#include "verbs/output_form.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "inspect/hints.h"
#include "inspect/inspect.h"
#include "reader/cursor.h"
#include "record/output_name.h"

/* The verb's own reading reports whatever an early one meets. */
static recut_status prepare_early_pass(output_form *o, input_set *in, recut_error *err) {
    if (o->quiet != NULL) {
        return RECUT_OK;
    }
    TRY(options_copy(in->config.options, &o->quiet, err));
    o->quiet->quiet = true;
    o->quiet->progress = NULL;
    buffer_free(&o->quiet->as);
    buffer_free(&o->quiet->with);
    o->early = *in;
    o->early.config = read_config_for_rereading(&in->config);
    o->early.config.options = o->early.config.framing.options = o->quiet;
    TRY(replay_set_open(&o->replays, in, options_tmp(in->config.options), err));
    TRY(replay_set_serve(&o->replays, &o->early, false, &o->early_pass, err));
    return replay_set_serve(&o->replays, in, true, &o->last_pass, err);
}

/* Whether the bytes of a file that F reads, once its head is known, are of that KIND as they stand. */
static bool is_of_kind(const framing *f, form_kind kind) {
    if (kind == FORM_JSON || f->syntax != &syntax_separated || f->delimiter.text.length > 0) {
        return kind == FORM_JSON && f->syntax->has_typed_values;
    }
    const csv_dialect *d = &f->dialect;
    return kind == FORM_TSV ? slice_equal(d->sep, slice_of("\t")) && f->options->lines <= 1
                            : slice_equal(d->sep, slice_of(",")) && d->quote == '"' &&
                                  d->escape == CSV_NONE && d->quote_escape == 0;
}

/* Takes over BYTES. */
static recut_status judge_head(const read_config *r, const char *name, stream *bytes, form_kind kind,
                               bool *is_so, recut_error *err) {
    cursor *c = NULL;
    TRY(cursor_open(r, name, bytes, &c, err));
    *is_so = is_of_kind(&cursor_input(c)->framing, kind);
    cursor_close(c);
    return RECUT_OK;
}

/* A file that is named as the output is counts as of its kind, whatever its separator. */
static recut_status judge_rows(output_form *o, input_set *in, form_kind kind, bool *are_so,
                               recut_error *err) {
    *are_so = in->config.framing.delimiter.text.length == 0;
    for (size_t i = 0; i < in->files.count; i++) {
        *are_so &= output_name_form(in->files.paths[i]) == kind;
    }
    /* Several files may differ in their separators, so they are converted. */
    if (*are_so || in->files.count != 1) {
        return RECUT_OK;
    }
    stream *bytes = NULL;
    TRY(prepare_early_pass(o, in, err));
    TRY(input_set_open_file(&o->early, 0, o->quiet->cancel, &bytes, err));
    return judge_head(&o->early.config, in->files.paths[0], bytes, kind, are_so, err);
}

static bool is_one_column(slice text, form_kind kind) {
    const char *special = kind == FORM_CSV ? ",\"" : "\t";
    while (*special != '\0' && (text.length == 0 || memchr(text.data, *special, text.length) == NULL)) {
        special++;
    }
    return kind != FORM_JSON && *special == '\0';
}

static recut_status judge_inspected(const input_set *in, const inspection *found, read_config *as_found,
                                    form_kind kind, bool *is_so, recut_error *err) {
    const recut_options *options = in->config.options;
    const char *name = in->files.paths[0];
    stream *bytes = NULL;
    TRY(read_config_open(found->options, &name, 1, as_found, err));
    TRY(sample_open(&found->sample, &bytes, err));
    TRY(judge_head(as_found, name, bytes, kind, is_so, err));
    if (*is_so) {
        return RECUT_OK;
    }
    if (found->is_sure && !framing_is_named(options) &&
        (framing_has_columns(&as_found->framing) || framing_has_children(&as_found->framing))) {
        return FAIL_AS(err, NAME_NEEDS_FRAMING, name, found->candidates[0].proposal.kind,
                       ESCAPED(option_string(&options->output)),
                       (const char *)found->candidates[0].flags.data);
    }
    *is_so = (!framing_is_named(options) || options->lines == 1) &&
             is_one_column(buffer_slice(&found->sample.bytes), kind);
    return RECUT_OK;
}

/* Records without fields may hold anything, as the lines of a pipe do. So `inspect` says what the first
 * file is. */
static recut_status judge_text(output_form *o, input_set *in, form_kind kind, bool *is_so, recut_error *err) {
    *is_so = in->files.count == 0;
    if (*is_so) {
        return RECUT_OK;
    }
    stream *bytes = NULL;
    TRY(prepare_early_pass(o, in, err));
    TRY(input_set_open_file(&o->early, 0, o->quiet->cancel, &bytes, err));
    const recut_options unframed = {.max_record = o->quiet->max_record,
                                    .split_size = o->quiet->split_size,
                                    .skip = o->quiet->skip,
                                    .cancel = o->quiet->cancel,
                                    .quiet = true};
    inspection found = {0};
    read_config as_found = {0};
    recut_status status = inspect_stream(&unframed, in->files.paths[0], bytes, &found, err);
    status = status == RECUT_OK ? judge_inspected(in, &found, &as_found, kind, is_so, err) : status;
    read_config_close(&as_found);
    inspection_free(&found);
    return status;
}

/* Formats such as XML, FASTA and YAML are written only by copying records that are in them. */
static bool promises_other_records(const char *name, const framing *f, bool is_reshaped, bool has_fields) {
    const framing_type *named = framing_type_of_name(name);
    if (named != &framing_lines) {
        return is_reshaped || (has_fields && named != f->type);
    }
    return output_name_is_markup(name) &&
           (is_reshaped || f->type == &framing_csv || f->syntax->has_typed_values);
}

/* Sets *KIND, which starts as the one that the options imply. */
static recut_status heed_name(output_form *o, input_set *in, const char *name, form_kind *kind,
                              recut_error *err) {
    const framing *f = &in->config.framing;
    const bool is_reshaped = f->options->fields.data != NULL || f->options->with.data != NULL;
    const bool has_fields = framing_has_columns(f) || framing_has_children(f);
    const form_kind promised = output_name_form(name);
    if (promised == FORM_RAW) {
        if (promises_other_records(name, f, is_reshaped, has_fields)) {
            slice extension = framing_extension_of(name);
            return FAIL_AS(err, NAME_OF_OTHER_RECORDS, name, (int)extension.length,
                           (const char *)extension.data);
        }
        return RECUT_OK;
    }
    bool is_so_already = !is_reshaped && promised == FORM_JSON && is_of_kind(f, promised);
    if (!is_reshaped && !has_fields) {
        TRY(judge_text(o, in, promised, &is_so_already, err));
        TRY(is_so_already || promised == FORM_JSON ? RECUT_OK : FAIL_AS(err, NAME_NEEDS_FIELDS, name));
    } else if (!is_reshaped && f->syntax == &syntax_separated && promised != FORM_JSON) {
        TRY(judge_rows(o, in, promised, &is_so_already, err));
    }
    *kind = is_so_already ? *kind : promised;
    return RECUT_OK;
}

recut_status output_form_open(output_form *o, input_set *in, recut_error *err) {
    const framing *f = &in->config.framing;
    const recut_options *options = f->options;
    form_kind kind = form_implied(options, form_usual(f));
    if (options->output.data != NULL && options->as.data == NULL && options->join.data == NULL) {
        TRY(heed_name(o, in, option_string(&options->output), &kind, err));
    }
    TRY(form_open_as(f, kind, &o->table.rows, &o->form, err));
    if (o->form.rows == NULL) {
        return RECUT_OK;
    }
    TRY(prepare_early_pass(o, in, err));
    TRY(refuse_object_of_records(&o->early, options, err));
    return text_table_open(&o->table, &o->early, options, err);
}

void output_form_close(output_form *o) {
    text_table_close(&o->table);
    replay_set_free(&o->replays);
    recut_options_free(o->quiet);
    form_close(&o->form);
}
