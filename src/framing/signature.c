#include "framing/signature.h"

#include "base/platform/byte_order.h"

#include <xxhash.h>

uint64_t signature_mix_text(uint64_t hash, slice text) {
    return XXH64(text.data, text.length, hash);
}

uint64_t signature_mix_number(uint64_t hash, uint64_t number) {
    uint64_t stored = little_endian64(number);
    return XXH64(&stored, sizeof stored, hash);
}

/* The options of index version 1 have fixed places, whether they are set or not. Stored indexes depend on
 * that, so this list never changes. */
static const char *const options_of_version_1[] = {
    "lines", "record-delimiter", "exact", "json", "json-values", "path", "csv", "no-header", "sep",
    "quote", "escape",           "start", "xml",  "fastq",       "fasta"};

/* Any other option counts only when it is set, so that adding one outdates no index. */
static uint64_t mix_option(uint64_t hash, const recut_options *options, const char *name) {
    for (size_t i = 0; i < COUNT_OF(options_of_version_1); i++) {
        if (strcmp(name, options_of_version_1[i]) == 0) {
            return hash;
        }
    }
    if (!options_is_set(options, name)) {
        return hash;
    }
    option_value value = options_value(options, name);
    hash = signature_mix_text(hash, slice_of(name));
    return signature_mix_number(signature_mix_text(hash, value.text), value.number);
}

uint64_t framing_signature(const framing *f) {
    const recut_options *options = f->options;
    uint64_t hash = signature_mix_text(0, slice_of(f->type->name));
    const buffer *texts[] = {&options->record_delimiter, &options->path, &options->start, &options->xml};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        hash = signature_mix_text(hash, buffer_slice(texts[i]));
    }
    const uint64_t numbers[] = {f->is_single_line ? 1 : options->lines, options->exact, options->skip,
                                options->max_record};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        hash = signature_mix_number(hash, numbers[i]);
    }
    hash = f->type->extend_signature != NULL ? f->type->extend_signature(f, hash) : hash;
    hash = f->moved_start != 0 ? signature_mix_number(hash, f->moved_start) : hash;
    hash = mix_option(hash, options, f->type->name);
    for (const char *const *name = f->type->bound_options; name != NULL && *name != NULL; name++) {
        hash = mix_option(hash, options, *name);
    }
    /* So an index that fits shows that the file has passed the check of its trailer. */
    return mix_option(mix_option(hash, options, "footer"), options, "trailer");
}
