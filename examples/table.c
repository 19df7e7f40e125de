/* Usage: table FILE
 * Prints the columns of a file, each with its type in Arrow's notation, and counts the rows. */
#include <inttypes.h>
#include <recut/table.h>
#include <stdio.h>

static int describe(struct ArrowArrayStream *rows) {
    struct ArrowSchema schema;
    if (rows->get_schema(rows, &schema) != 0) {
        return 1;
    }
    for (int64_t i = 0; i < schema.n_children; i++) {
        printf("%s %s\n", schema.children[i]->name, schema.children[i]->format);
    }
    schema.release(&schema);

    int64_t count = 0;
    struct ArrowArray batch;
    while (rows->get_next(rows, &batch) == 0) {
        if (batch.release == NULL) {
            printf("%" PRId64 " rows\n", count);
            return 0;
        }
        count += batch.length;
        batch.release(&batch);
    }
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: table FILE\n");
        return 2;
    }
    recut_error error = {.text = "out of memory"};
    recut_source *source = recut_source_new();
    recut_table *table = NULL;
    struct ArrowArrayStream rows;
    int status = 1;
    if (source != NULL && recut_source_add_path(source, argv[1], &error) == RECUT_OK &&
        recut_table_open(NULL, source, &table, &error) == RECUT_OK &&
        recut_table_stream(table, &rows, &error) == RECUT_OK) {
        status = describe(&rows);
        error = status != 0 ? *recut_table_stream_error(&rows) : error;
        rows.release(&rows);
    }
    if (status != 0) {
        fprintf(stderr, "%s\n", error.text);
    }
    recut_table_close(table);
    recut_source_free(source);
    return status;
}
