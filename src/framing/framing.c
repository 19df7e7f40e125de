/* The choice of a framing. */
#include "framing/framing.h"

#include "base/escape.h"

#include <strings.h>

static bool is_named(slice extension, const char *name) {
    return extension.length == strlen(name) &&
           strncasecmp((const char *)extension.data, name, extension.length) == 0;
}

static slice last_extension(const char *name, size_t length) {
    size_t at = length;
    while (at > 0 && name[at - 1] != '.' && name[at - 1] != '/') {
        at--;
    }
    at = at > 0 && name[at - 1] == '.' ? at : length;
    return (slice){(const uint8_t *)name + at, length - at};
}

slice framing_extension_of(const char *name) {
    static const char *const compressed[] = {"gz", "gzip", "bgz", "zst", "zstd", "bz2", "xz"};
    size_t length = strlen(name);
    slice extension = last_extension(name, length);
    for (size_t i = 0; i < COUNT_OF(compressed); i++) {
        if (is_named(extension, compressed[i])) {
            return last_extension(name, length - extension.length - 1);
        }
    }
    return extension;
}

bool framing_name_has_extension(const char *name, const char *extension) {
    return is_named(framing_extension_of(name), extension);
}

static const framing_type *type_of_name(const char *name) {
    static const struct {
        const char *extension;
        const framing_type *type;
    } known[] = {{"json", &framing_json},   {"jsonl", &framing_json_values}, {"ndjson", &framing_json_values},
                 {"csv", &framing_csv},     {"tsv", &framing_csv},           {"xml", &framing_xml},
                 {"fastq", &framing_fastq}, {"fq", &framing_fastq},          {"fasta", &framing_fasta},
                 {"fa", &framing_fasta},    {"fna", &framing_fasta}};
    slice extension = framing_extension_of(name);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (is_named(extension, known[i].extension)) {
            return known[i].type;
        }
    }
    return &framing_lines;
}

static recut_status choose_by_names(const char *const *names, size_t count, const framing_type **chosen,
                                    recut_error *err) {
    *chosen = count > 0 ? type_of_name(names[0]) : &framing_lines;
    for (size_t i = 1; i < count; i++) {
        const framing_type *type = type_of_name(names[i]);
        if (type != *chosen) {
            return FAIL(err, RECUT_USAGE,
                        "%s would be read with --%s, but %s with --%s; give a framing flag for all inputs",
                        ESCAPED(names[0]), (*chosen)->name, ESCAPED(names[i]), type->name);
        }
    }
    if (*chosen == &framing_xml) {
        return FAIL(err, RECUT_USAGE, "%s: say which element is a record, with --xml NAME",
                    ESCAPED(names[0]));
    }
    return RECUT_OK;
}

/* Leaves *CHOSEN NULL if no option names a framing. */
static recut_status choose_by_options(const recut_options *o, const framing_type **chosen, recut_error *err) {
    const struct {
        bool given;
        const char *option;
        const framing_type *type;
    } flags[] = {{o->lines > 0, "lines", &framing_lines},
                 {o->record_delimiter.data != NULL && !o->csv, "record-delimiter", &framing_delimited},
                 {o->json, "json", &framing_json},
                 {o->json_values, "json-values", &framing_json_values},
                 {o->path.data != NULL && !o->json, "path", &framing_json},
                 {o->csv, "csv", &framing_csv},
                 {o->start.data != NULL, "start", &framing_start},
                 {o->xml.data != NULL, "xml", &framing_xml},
                 {o->fastq, "fastq", &framing_fastq},
                 {o->fasta, "fasta", &framing_fasta}};
    const char *first = NULL;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].given && first != NULL) {
            return FAIL(err, RECUT_USAGE, "--%s and --%s are different framings; give only one", first,
                        flags[i].option);
        }
        if (flags[i].given) {
            first = flags[i].option;
            *chosen = flags[i].type;
        }
    }
    return RECUT_OK;
}

bool framing_is_named(const recut_options *options) {
    const framing_type *chosen = NULL;
    choose_by_options(options, &chosen, &(recut_error){0});
    return chosen != NULL;
}

static recut_status refuse_strays(const framing *f, recut_error *err) {
    const recut_options *o = f->options;
    bool csv = f->type == &framing_csv;
    bool has_fields = csv || f->type == &framing_lines || f->type == &framing_delimited;
    const struct {
        bool stray;
        const char *option, *needs;
    } rules[] = {{o->exact && o->record_delimiter.data == NULL, "exact", "--record-delimiter"},
                 {o->no_header && !csv, "no-header", "--csv"},
                 {o->quote.data != NULL && !csv, "quote", "--csv"},
                 {o->escape.data != NULL && !csv, "escape", "--csv"},
                 {o->sep.data != NULL && !has_fields, "sep", "--csv, --lines or --record-delimiter"}};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].stray) {
            return FAIL(err, RECUT_USAGE, "--%s needs %s", rules[i].option, rules[i].needs);
        }
    }
    return RECUT_OK;
}

recut_status framing_open(const recut_options *options, const char *const *names, size_t name_count,
                          framing *f, recut_error *err) {
    *f = (framing){.options = options,
                   .max_record = options->max_record,
                   .max_lookahead = max_size(options->max_record, 64 * MIB),
                   .delimiter = delimiter_of(options)};
    TRY(isa_choose(&f->isa, err));
    TRY(choose_by_options(options, &f->type, err));
    if (f->type == NULL) {
        TRY(choose_by_names(names, name_count, &f->type, err));
    }
    TRY(refuse_strays(f, err));
    return f->type->prepare != NULL ? f->type->prepare(f, err) : RECUT_OK;
}

void framing_close(framing *f) {
    json_pointer_free(&f->path);
    regex_free(f->start);
    f->start = NULL;
}
