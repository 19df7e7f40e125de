/* Usage: longest FILE
 * Finds out how to read FILE, reads it on every core, and says where its longest record is. */
#include <inttypes.h>
#include <recut/batch.h>
#include <recut/inspect.h>
#include <stdio.h>

static recut_status print_longest(recut_batch_reader *reader, recut_error *error) {
    const char *framing = "none";
    size_t count = 0;
    size_t longest = 0;
    uint64_t line = 0;
    const recut_batch *batch;
    recut_status status;
    while ((status = recut_batch_reader_next(reader, &batch, error)) == RECUT_OK) {
        if (count == 0 && batch->header != NULL) {
            printf("header: %.*s\n", (int)batch->header_length, batch->header);
        }
        framing = batch->framing;
        count += batch->count;
        for (size_t i = 0; i < batch->count; i++) {
            if (batch->records[i]->length > longest) {
                longest = batch->records[i]->length;
                line = batch->records[i]->line;
            }
        }
    }
    if (status == RECUT_END) {
        printf("%zu records by --%s; the longest has %zu bytes, on line %" PRIu64 "\n", count, framing,
               longest, line);
    }
    return status;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: longest FILE\n", stderr);
        return 2;
    }
    recut_error error = {.text = "out of memory"};
    recut_source *source = recut_source_new();
    recut_inspection *found = NULL;
    recut_batch_reader *reader = NULL;
    int succeeded = source != NULL && recut_source_add_path(source, argv[1], &error) == RECUT_OK &&
                    recut_inspect(NULL, source, &found, &error) == RECUT_OK &&
                    recut_batch_reader_open(found->options, source, &reader, &error) == RECUT_OK &&
                    print_longest(reader, &error) == RECUT_END;
    if (!succeeded) {
        fprintf(stderr, "longest: %s\n", error.text);
    }
    recut_batch_reader_close(reader);
    recut_inspection_free(found);
    recut_source_free(source);
    return succeeded ? 0 : 2;
}
