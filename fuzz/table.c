/* Whole tables, through the public API. Each batch is valid Arrow. The columns, the rows and the failure are
 * the same at any threads and split size. Unless some are rejected, a table has a row for each record. */
#include "arrow_check.h"
#include "fuzzer.h"
#include "support/outcome.h"
#include "support/sample.h"
#include "support/table_text.h"
#include "table_files.h"

#include <stdlib.h>

/* An input is this, then the file. */
typedef struct {
    uint8_t reading, rejects, threads, split_size;
} preamble;

static const struct {
    table_syntax syntax;
    const char *framing, *columns;
} readings[] = {
    {TABLE_CSV, "csv", ""},
    {TABLE_CSV, "csv sep=, no-header", "with=number,line,offset"},
    {TABLE_CSV, "csv", "fields=c,a null=NA date-format=%d/%m/%Y"},
    {TABLE_CSV, "csv", "types=a:decimal(12,3),b:binary"},
    {TABLE_EXPORT, "record-delimiter=|-|\\n sep=| header", ""},
    {TABLE_EXPORT, "record-delimiter=|-|\\n", ""},
    {TABLE_JSON, "json", ""},
    {TABLE_JSON, "json-values", "with=number"},
    {TABLE_JSON, "json", "fields=/a/a,/b/0,c"},
    {TABLE_JSON, "json", "fields=a,b types=a:source,b:list<string>"},
    {TABLE_JSON, "members=", ""},
    {TABLE_JSON, "json", "fields=a/*,*/*/b"},
    {TABLE_JSON, "json each=*", "with=key,number"},
    {TABLE_JSON, "json each=*/*", "fields=.,../a,../../b types=../a:int64"},
    {TABLE_XML, "xml=r each=a", ""},
    {TABLE_XML, "xml=r each=b/a", "fields=.,../@k,../../c"},
    {TABLE_XML, "xml=r", ""},
    {TABLE_XML, "xml=r", "fields=a/a,b/@k,c types=c:source"},
    {TABLE_XML, "xml=r", "fields=all=a[*],b[1],c[@k=1]"},
};

typedef struct {
    buffer columns, rows;
    int64_t row_count;
    recut_error failure;
} table_result;

static void describe_type(const struct ArrowSchema *type, buffer *out) {
    ADD_FORMATTED(out, "%s:%s<", type->name != NULL ? type->name : "", type->format);
    for (int64_t i = 0; i < type->n_children; i++) {
        describe_type(type->children[i], out);
    }
    add_text(out, ">");
}

static void describe_related(const recut_table *table, buffer *out) {
    char *layout = NULL;
    recut_status status = recut_table_related_layout(table, &layout, NULL);
    REQUIRE(status == RECUT_OK || status == RECUT_LIMIT, "a table cannot be divided into related ones");
    add_text(out, layout != NULL ? layout : "");
    free(layout);
}

static void read_rows(struct ArrowArrayStream *batches, table_result *out) {
    struct ArrowSchema schema;
    REQUIRE(batches->get_schema(batches, &schema) == 0, "a stream has no schema");
    check_arrow_schema(&schema);
    describe_type(&schema, &out->columns);
    struct ArrowArray batch;
    int code = 0;
    while ((code = batches->get_next(batches, &batch)) == 0 && batch.release != NULL) {
        check_arrow_array(&schema, &batch);
        table_text_add_rows(&schema, &batch, &out->rows);
        out->row_count += batch.length;
        batch.release(&batch);
    }
    const recut_error *failure = recut_table_stream_error(batches);
    REQUIRE((code != 0) == (failure != NULL), "a stream's code and its error disagree");
    out->failure = failure != NULL ? *failure : (recut_error){0};
    schema.release(&schema);
    batches->release(batches);
}

static recut_options *options_of(const preamble *p, const char *columns, const char *resources) {
    buffer words = {0};
    ADD_FORMATTED(&words, "%s%s%s%s%s", readings[p->reading % COUNT_OF(readings)].framing,
                  columns[0] != '\0' ? " " : "", columns, resources,
                  p->rejects % 2 != 0 ? " rejects=/dev/null" : "");
    recut_options *options = sample_options(&(sample){.options = text_of(&words)});
    buffer_free(&words);
    return options;
}

static table_result read_table(const preamble *p, slice file, int threads, int split_size) {
    char resources[64];
    snprintf(resources, sizeof resources, " jobs=%d split-size=%d", threads, split_size);
    recut_options *options = options_of(p, readings[p->reading % COUNT_OF(readings)].columns, resources);
    recut_source *source = recut_source_new();
    must(recut_source_add_bytes(source, NULL, file.data, file.length, NULL));
    table_result result = {0};
    recut_table *table = NULL;
    if (recut_table_open(options, source, &table, &result.failure) == RECUT_OK) {
        struct ArrowArrayStream batches;
        must(recut_table_stream(table, &batches, NULL));
        read_rows(&batches, &result);
        describe_related(table, &result.columns);
    }
    recut_table_close(table);
    recut_source_free(source);
    recut_options_free(options);
    return result;
}

/* -1 if the reading fails. */
static int64_t count_records(const preamble *p, slice file) {
    recut_options *options = options_of(p, "", "");
    recut_reader *reader = NULL;
    const recut_record *record = NULL;
    int64_t count = 0;
    recut_status status = recut_reader_open_bytes(options, file.data, file.length, &reader, NULL);
    while (status == RECUT_OK && (status = recut_reader_next(reader, &record, NULL)) == RECUT_OK) {
        count++;
    }
    recut_reader_close(reader);
    recut_options_free(options);
    return status == RECUT_END ? count : -1;
}

static void table_result_free(table_result *result) {
    buffer_free(&result->columns);
    buffer_free(&result->rows);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < sizeof(preamble)) {
        return 0;
    }
    const preamble *p = (const void *)data;
    slice file = {data + sizeof *p, size - sizeof *p};
    table_result whole = read_table(p, file, 1, MIB);
    table_result split = read_table(p, file, 1 + p->threads % 3, 1 + p->split_size);
    REQUIRE(slice_equal(buffer_slice(&whole.columns), buffer_slice(&split.columns)), "the columns differ");
    REQUIRE(slice_equal(buffer_slice(&whole.rows), buffer_slice(&split.rows)), "the rows differ");
    REQUIRE(whole.failure.code == split.failure.code && strcmp(whole.failure.text, split.failure.text) == 0,
            "the failure differs");
    if (whole.failure.code == RECUT_OK) {
        int64_t records = count_records(p, file);
        REQUIRE(p->rejects % 2 != 0 ? whole.row_count <= records : whole.row_count == records,
                "the rows are not the records");
    }
    table_result_free(&split);
    table_result_free(&whole);
    return 0;
}

static size_t generate_input(rng *d, uint8_t *data, size_t most) {
    uint64_t word = rng_word(d);
    memcpy(data, &word, sizeof(preamble));
    buffer file = {0};
    add_table_file(d, readings[data[0] % COUNT_OF(readings)].syntax, rng_below(d, most / 2), &file);
    file.length = min_size(file.length, most - sizeof(preamble));
    size_t size = insert_piece(data, sizeof(preamble), most, sizeof(preamble), buffer_slice(&file));
    buffer_free(&file);
    return size;
}

/* Most changes of bytes break a record, which the framings' targets cover. So new files come often. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    rng d = {seed};
    if (most >= sizeof(preamble) && (size < sizeof(preamble) || rng_one_in(&d, 3))) {
        return generate_input(&d, data, most);
    }
    if (size >= sizeof(preamble) && rng_one_in(&d, 3)) {
        size_t at = sizeof(preamble) + rng_below(&d, size - sizeof(preamble) + 1);
        return insert_piece(data, size, most, at, slice_of(random_table_value(&d)));
    }
    return LLVMFuzzerMutate(data, size, most);
}
