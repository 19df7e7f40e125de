/* The choice of a framing. */
#include "framing/framing.h"

#include "base/ascii.h"
#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "codec/codec.h"
#include "framing/footer/trailer.h"
#include "framing/separator.h"
#include "options/warn.h"

#include <inttypes.h>
#include <stdlib.h>

/* Each option that chooses a framing. One that a chosen framing lists as its own chooses nothing. */
static const struct {
    const char *option; /* NULL for the type's name */
    const framing_type *type;
} choices[] = {{NULL, &framing_lines},       {NULL, &framing_delimited},    {NULL, &framing_json},
               {NULL, &framing_json_values}, {"path", &framing_json},       {NULL, &framing_csv},
               {NULL, &framing_start},       {NULL, &framing_xml},          {NULL, &framing_fastq},
               {NULL, &framing_fasta},       {NULL, &framing_fixed_length}, {NULL, &framing_members},
               {"widths", &framing_lines},   {"logfmt", &framing_lines}};

const framing_type *framing_type_at(size_t index) {
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (choices[i].option == NULL && index-- == 0) {
            return choices[i].type;
        }
    }
    return NULL;
}

static const char *option_of(size_t choice) {
    return choices[choice].option != NULL ? choices[choice].option : choices[choice].type->name;
}

static bool lists(const char *const *list, const char *name) {
    while (list != NULL && *list != NULL && strcmp(*list, name) != 0) {
        list++;
    }
    return list != NULL && *list != NULL;
}

static bool takes_option(const framing_type *type, const char *name) {
    return strcmp(type->name, name) == 0 || lists(type->bound_options, name) ||
           lists(type->field_options, name);
}

static bool is_named(slice extension, const char *name) {
    return equal_in_any_case(extension, slice_of(name));
}

static slice last_extension(const char *name, size_t length) {
    size_t at = length;
    while (at > 0 && name[at - 1] != '.' && name[at - 1] != '/') {
        at--;
    }
    at = at > 0 && name[at - 1] == '.' ? at : length;
    return (slice){(const uint8_t *)name + at, length - at};
}

/* The jar has Hadoop decode a few more codecs. */
slice framing_extension_of(const char *name) {
    static const char *const of_hadoop[] = {"snappy", "lz4", "lzo", "lzo_deflate"};
    const slice last = last_extension(name, strlen(name));
    for (size_t i = 0; i < COUNT_OF(of_hadoop); i++) {
        if (is_named(last, of_hadoop[i])) {
            return last_extension(name, strlen(name) - last.length - 1);
        }
    }
    return last_extension(name, codec_stem_length(name));
}

bool framing_name_has_extension(const char *name, const char *extension) {
    return is_named(framing_extension_of(name), extension);
}

const framing_type *framing_type_of_name(const char *name) {
    slice extension = framing_extension_of(name);
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        for (const char *const *known = choices[i].type->extensions; known != NULL && *known != NULL;
             known++) {
            if (is_named(extension, *known)) {
                return choices[i].type;
            }
        }
    }
    return &framing_lines;
}

bool framing_reads_table(const recut_options *options, const char *name) {
    return options->csv || framing_type_of_name(name) == &framing_csv;
}

static recut_status choose_by_names(const char *const *names, size_t count, const framing_type **chosen,
                                    recut_error *err) {
    *chosen = count > 0 ? framing_type_of_name(names[0]) : &framing_lines;
    for (size_t i = 1; i < count; i++) {
        const framing_type *type = framing_type_of_name(names[i]);
        if (type != *chosen) {
            return FAIL_AS(err, EXTENSIONS_DIFFER, NULL, ESCAPED(names[0]), (*chosen)->name,
                           ESCAPED(names[i]), type->name);
        }
    }
    if (*chosen == &framing_xml) {
        return FAIL(err, RECUT_USAGE,
                    "%s: say which element is a record, with " OPTION_AS("xml", "NAME"), ESCAPED(names[0]));
    }
    return RECUT_OK;
}

static bool belongs_to_another(const recut_options *o, const char *option) {
    bool belongs = false;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const framing_type *type = choices[i].type;
        belongs |= options_is_set(o, type->name) &&
                   (lists(type->bound_options, option) || lists(type->field_options, option));
    }
    return belongs;
}

/* Leaves *CHOSEN NULL if no option names a framing. */
static recut_status choose_by_options(const recut_options *o, const framing_type **chosen, recut_error *err) {
    const char *first = NULL;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const char *option = option_of(i);
        if (!options_is_set(o, option) || belongs_to_another(o, option)) {
            continue;
        }
        if (first != NULL) {
            return FAIL(err, RECUT_USAGE,
                        OPTION("%s") " and " OPTION("%s") " are different framings; give only one", first,
                                                    option);
        }
        first = option;
        *chosen = choices[i].type;
    }
    return RECUT_OK;
}

const framing_type *framing_named_type(const recut_options *options) {
    const framing_type *chosen = NULL;
    choose_by_options(options, &chosen, &(recut_error){0});
    return chosen;
}

bool framing_lacks_option(const framing *f) {
    return f->type == &framing_xml && !framing_is_named(f->options);
}

static recut_status refuse_stray(const char *option, recut_error *err) {
    const char *takers[COUNT_OF(choices)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (choices[i].option == NULL && takes_option(choices[i].type, option)) {
            takers[count++] = choices[i].type->name;
        }
    }
    error_set(err, RECUT_USAGE, 0, OPTION("%s") " needs", option);
    for (size_t i = 0; i < count; i++) {
        error_append(err, "%s " OPTION("%s"), i == 0 ? "" : i + 1 < count ? "," : " or", takers[i]);
    }
    return RECUT_USAGE;
}

static recut_status refuse_strays_among(const framing *f, const char *const *options, recut_error *err) {
    for (; options != NULL && *options != NULL; options++) {
        if (options_is_set(f->options, *options) && !takes_option(f->type, *options)) {
            return refuse_stray(*options, err);
        }
    }
    return RECUT_OK;
}

static recut_status refuse_strays(const framing *f, recut_error *err) {
    if (f->options->exact && f->delimiter.text.length == 0) {
        return FAIL(err, RECUT_USAGE, OPTION("exact") " needs " OPTION("record-delimiter"));
    }
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        TRY(refuse_strays_among(f, choices[i].type->bound_options, err));
        TRY(refuse_strays_among(f, choices[i].type->field_options, err));
    }
    return RECUT_OK;
}

recut_status framing_open(const recut_options *options, const char *const *names, size_t name_count,
                          framing *f, recut_error *err) {
    *f = (framing){.options = options,
                   .file_count = name_count,
                   .max_record = options->max_record,
                   .max_lookahead = max_size(options->max_record, 64 * MIB),
                   .delimiter = delimiter_of(options),
                   .dialect = {.sep = buffer_slice(&options->sep), .quote = CSV_NONE, .escape = CSV_NONE}};
    TRY(isa_choose(&f->isa, err));
    TRY(choose_by_options(options, &f->type, err));
    if (f->type == NULL) {
        TRY(choose_by_names(names, name_count, &f->type, err));
    }
    TRY(refuse_strays(f, err));
    if (f->type->own_size > 0 && (f->own = os_calloc(1, f->type->own_size)) == NULL) {
        return FAIL_MEMORY(err);
    }
    TRY(f->type->prepare != NULL ? f->type->prepare(f, err) : RECUT_OK);
    if (options->skip_after_header > 0 && !f->expects_header) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("skip-after-header") " needs a header; without one, use " OPTION("skip"));
    }
    return trailer_prepare(f, err);
}

void framing_close(framing *f) {
    if (f->own != NULL && f->type->release != NULL) {
        f->type->release(f->own);
    }
    free(f->own);
    f->own = NULL;
    regex_free(f->trailer);
    f->trailer = NULL;
}

void hint_at_odd_widths(const framing *f, anomaly odd, uint64_t width, const char *name) {
    if (odd.count > 0) {
        WARN(f->options, ODD_WIDTHS, name, odd.count, odd.count == 1 ? "record does" : "records do", width,
             width == 1 ? "" : "s", f->expects_header ? "header" : "first record", anomaly_place(odd).text,
             width);
    }
}

recut_status framing_check_at_end(const framing *f, scan_stats stats, const char *name, recut_error *err) {
    TRY(f->type->check_at_end != NULL ? f->type->check_at_end(f, stats, name, err) : RECUT_OK);
    separator_check(f, stats, name);
    hint_at_odd_widths(f, stats.anomalies[ANOMALY_WIDTH], stats.width, name);
    return RECUT_OK;
}

slice framing_ending(const framing *f, slice gap) {
    size_t length = 0;
    if (f->delimiter.text.length > 0) {
        length = delimiter_match(&f->delimiter, gap.data, gap.length);
        length = length == DELIMITER_UNDECIDED ? 0 : length;
    } else if (f->type->ending_length != NULL) {
        length = f->type->ending_length(f, gap);
    } else {
        while (length < gap.length && is_line_end(gap.data[length])) {
            length++;
        }
    }
    return (slice){gap.data, length};
}
