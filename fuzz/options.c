/* Any command line is refused with a safe message, or gives options with which any bytes can be read.
 * An input is a byte that picks the verb, the arguments with a NUL after each, and then the file. */
#include "base/utf8.h"
#include "fuzzer.h"
#include "invocation.h"
#include "options/spelling.h"
#include "support/outcome.h"
#include "support/rng.h"

enum { MOST_ARGUMENTS = 16 };

static void check_message(void *context, const char *text) {
    (void)context;
    REQUIRE(text[0] != '\0' && utf8_is_valid(text, strlen(text)), text);
    for (const char *at = text; *at != '\0'; at++) {
        REQUIRE(*at == '\n' || ((uint8_t)*at >= ' ' && *at != 0x7F), text);
    }
}

static void read_with(recut_options *options, slice file) {
    buffer_free(&options->rejects); /* it would write a file of the fuzzer's choosing */
    recut_options_on_warning(options, check_message, NULL);
    recut_reader *reader = NULL;
    const recut_record *record = NULL;
    recut_error err;
    recut_status status = recut_reader_open_bytes(options, file.data, file.length, &reader, &err);
    for (uint64_t number = 1; status == RECUT_OK; number++) {
        status = recut_reader_next(reader, &record, &err);
        REQUIRE(status != RECUT_OK || record->number == number, "records are misnumbered");
    }
    if (status != RECUT_END) {
        check_message(NULL, err.text);
    }
    recut_reader_close(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    buffer copy = {0};
    add_bytes(&copy, data + 1, size - 1);
    char *arguments[MOST_ARGUMENTS + 1] = {0};
    char *rest = (char *)copy.data;
    char *end = rest + copy.length;
    for (size_t i = 0; i < MOST_ARGUMENTS && rest + strlen(rest) < end; i++) {
        arguments[i] = rest;
        rest += strlen(rest) + 1;
    }
    invocation call = {0};
    recut_error err;
    if (invocation_parse(data[0] % VERB_KINDS, arguments, &call, &err) == RECUT_OK) {
        read_with(call.options, (slice){(const uint8_t *)rest, (size_t)(end - rest)});
    } else {
        spell_options(RECUT_SPELL_FLAGS, err.text, LONGEST_MESSAGE); /* as the command does */
        check_message(NULL, err.text);
    }
    invocation_free(&call);
    buffer_free(&copy);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    static const char *const values[] = {"1", "2K",   "",    ",",     "\\n", "\\x1b",       "/a",
                                         "a", "json", "csv", "excel", "nul", "line,offset", "gbk"};
    rng d = {seed};
    if (size == 0) {
        static const char *const files[] = {"a,b\n1,\"x\ny\"\n", "{\"a\": [1,\n2]}\n{\"a\": \"\\u001b\"}",
                                            "<a><a b='1'>x</a></a>", "1\n2\r\n\xff\n"};
        data[0] = (uint8_t)seed;
        size = insert_piece(data, 1, most, 1, slice_of(RNG_PICK(&d, files)));
    } else if (!rng_one_in(&d, 3)) {
        return LLVMFuzzerMutate(data, size, most);
    }
    const flag *f = &RNG_PICK(&d, flags);
    buffer argument = {0};
    ADD_FORMATTED(&argument, f->value != NULL ? "--%s=%s" : "--%s%.0s", f->name, RNG_PICK(&d, values));
    size = insert_piece(data, size, most, 1, (slice){argument.data, argument.length + 1});
    buffer_free(&argument);
    return size;
}
