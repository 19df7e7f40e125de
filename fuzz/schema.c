/* Any text is refused with a safe message, or is a schema file that stays the same when it is printed and
 * read again. */
#include "base/escape.h"
#include "fuzzer.h"
#include "options/spelling.h"
#include "support/rng.h"
#include "table/schema_file.h"

static void require_printable(slice text) {
    for (size_t at = 0; at < text.length;) {
        const size_t length = text.data[at] == '\n' ? 1 : printable_length(text.data + at, text.length - at);
        REQUIRE(length > 0, "a control code, or invalid UTF-8");
        at += length;
    }
}

/* A file shows this only of structs and scalars, and only those heed it. */
static void close_lists(data_type *type, bool is_structural) {
    type->is_closed |= is_structural || kind_has_items(type->kind) || kind_is_source(type->kind);
    for (size_t i = 0; i < type_child_count(type); i++) {
        const bool is_key = is_structural && type->kind == TYPE_STRUCT && i == MAP_KEY;
        close_lists(&type->children.items[i], type->kind == TYPE_MAP || is_key);
    }
}

static void check_round_trip(schema_file *file) {
    buffer first = {0};
    buffer second = {0};
    schema_file again = {0};
    recut_error err;
    REQUIRE(schema_file_print(file, true, &first, &err) == RECUT_OK, err.text);
    require_printable(buffer_slice(&first));
    REQUIRE(schema_file_parse(buffer_slice(&first), NULL, &again, &err) == RECUT_OK, err.text);
    close_lists(&file->columns, false);
    close_lists(&again.columns, false);
    REQUIRE(type_equal(&file->columns, &again.columns), "the columns changed");
    REQUIRE(schema_file_print(&again, true, &second, &err) == RECUT_OK, err.text);
    REQUIRE(slice_equal(buffer_slice(&first), buffer_slice(&second)), "the text changed");
    schema_file_free(&again);
    buffer_free(&first);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    schema_file file = {0};
    recut_error err;
    const recut_status status = schema_file_parse((slice){data, size}, "a.schema", &file, &err);
    if (status == RECUT_OK) {
        check_round_trip(&file);
    } else {
        REQUIRE(status == RECUT_USAGE, err.text);
        publish_failure(NULL, status, &err, &err);
        require_printable(slice_of(err.text));
    }
    schema_file_free(&file);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    static const char *const lines[] = {"id: int64\n",
                                        "dc:title:string ...\r\n",
                                        "\"a\\x1b\\\"\"\"\\n#\": list<date32 as day-first> # b\n",
                                        "s: struct\n  a b: decimal(9,2) as decimal-comma\n",
                                        "m: map<string,list<struct>>\n\tx: json\n\t...\n",
                                        "  t: struct<a:bool,\"b,\":list<time[us]>>\n",
                                        "...\n",
                                        "with = line\n",
                                        "date-format = \"%d.%m.%y\"\n",
                                        "thousands = '\n",
                                        "whole-record = true\n"};
    rng d = {seed};
    if (size == 0) {
        size = insert_piece(data, 0, most, 0, slice_of(SCHEMA_SIGNATURE " 1\n"));
    } else if (!rng_one_in(&d, 2)) {
        return LLVMFuzzerMutate(data, size, most);
    }
    return insert_piece(data, size, most, size, slice_of(RNG_PICK(&d, lines)));
}
