#include "parquet/output.h"

#include "base/diagnostic.h"
#include "base/escape.h"

/* With these a run stays under 256 MB. Each thread comes to hold about 10M, and the memory is for sorting and
 * for decompressing ahead. */
enum { MOST_THREADS = 8 };
#define USUAL_MEMORY (48 * MIB)

recut_status parquet_choose_codec(const char *name, codec *chosen, recut_error *err) {
    *chosen = name == NULL ? CODEC_ZSTD : CODEC_NONE;
    if (name == NULL || strcmp(name, "none") == 0) {
        return RECUT_OK;
    }
    bool is_taken =
        codec_named(name, chosen, err) == RECUT_OK && (*chosen == CODEC_ZSTD || *chosen == CODEC_GZIP);
    return is_taken ? RECUT_OK : FAIL_AS(err, PARQUET_CODEC, NULL, ESCAPED(name));
}

recut_status parquet_reading_options(const recut_options *options, recut_options **copy, recut_error *err) {
    TRY(options_copy(options, copy, err));
    (*copy)->jobs = min_size(options_threads(options), MOST_THREADS);
    (*copy)->memory = options->memory > 0 ? options->memory : min_size(options_memory(options), USUAL_MEMORY);
    return RECUT_OK;
}

static recut_status open_sink(parquet_output *o, recut_error *err) {
    return sink_open(option_string(&o->options->output), o->options->cancel, &o->out, err);
}

recut_status parquet_output_open(parquet_output *o, const recut_options *options, recut_error *err) {
    const char *path = option_string(&options->output);
    TRY(parquet_reading_options(options, &o->options, err));
    TRY(parquet_choose_codec(option_string(&options->compress), &o->compression, err));
    if (path != NULL && codec_of_path(path) != CODEC_NONE) {
        return FAIL_AS(err, PARQUET_IN_CODEC, path, codec_type_of(codec_of_path(path))->name);
    }
    TRY(refuse_shared_output(options, err));
    TRY(open_sink(o, err));
    return sink_is_terminal(o->out) ? FAIL_AS(err, PARQUET_TO_TERMINAL, NULL) : RECUT_OK;
}

static void drop_writer(parquet_output *o) {
    parquet_writer_close(o->writer);
    o->writer = NULL;
    type_free(&o->table);
    buffer_free(&o->wanted.bytes);
}

static recut_status begin(void *context, const table_schema *schema, const column_list *wanted,
                          recut_error *err) {
    parquet_output *o = context;
    if (ARRAY_COUNT(*wanted) == 0) {
        return FAIL_AS(err, PARQUET_NO_COLUMNS, NULL);
    }
    drop_writer(o);
    if (o->is_written_to) {
        o->is_written_to = false;
        sink_free(o->out);
        TRY(open_sink(o, err));
    }
    TRY(type_copy(&schema->columns, &o->table, err));
    TRY(buffer_append(&o->wanted.bytes, wanted->bytes.data, wanted->bytes.length, err));
    parquet_plan plan = {&o->table,    &o->wanted, o->compression, o->options->jobs, options_tmp(o->options),
                         .out = o->out};
    return parquet_writer_open(&plan, &o->writer, err);
}

static recut_status take(void *context, column *table, size_t rows, const findings *misfits,
                         recut_error *err) {
    (void)misfits;
    parquet_output *o = context;
    o->is_written_to = true;
    return parquet_writer_take(o->writer, table, rows, err);
}

static recut_status finish(void *context, recut_error *err) {
    parquet_output *o = context;
    o->is_written_to = true;
    TRY(parquet_writer_finish(o->writer, err));
    return sink_finish(o->out, err);
}

table_receiver parquet_output_receiver(parquet_output *o) {
    return (table_receiver){.context = o, .begin = begin, .take = take, .finish = finish};
}

recut_status parquet_output_close(parquet_output *o, recut_status status, recut_error *err) {
    status = status == RECUT_OK ? sink_commit(o->out, err) : status;
    drop_writer(o);
    sink_free(o->out);
    recut_options_free(o->options);
    return status;
}
