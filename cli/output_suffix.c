#include "output_suffix.h"

#include "base/escape.h"
#include "fields/columns.h"
#include "options/warn.h"

#include <strings.h>

typedef enum { HOLDS_UNKNOWN, HOLDS_JSON, HOLDS_CSV, HOLDS_TSV, HOLDS_OTHER } content;

static const char *const content_names[] = {[HOLDS_JSON] = "JSON", [HOLDS_CSV] = "CSV", [HOLDS_TSV] = "TSV"};
static const char *const form_for[] = {[HOLDS_JSON] = "json", [HOLDS_CSV] = "csv", [HOLDS_TSV] = "tsv"};

/* WORDS has a space on each side of every word. */
static bool is_among(slice extension, const char *words) {
    for (const char *at = words; at[1] != '\0'; at = strchr(at + 1, ' ')) {
        if (strncasecmp(at + 1, (const char *)extension.data, extension.length) == 0 &&
            at[1 + extension.length] == ' ') {
            return true;
        }
    }
    return false;
}

static slice extension_of_output(const recut_options *options) {
    return options->output.data != NULL ? framing_extension_of(option_string(&options->output)) : (slice){0};
}

void output_suffix_check_format(const recut_options *options) {
    static const struct {
        const char *extensions, *advice;
    } formats[] = {
        {" parquet orc avro arrow feather ",
         "write --as csv or --as json and convert that, or use recut.read in Python"},
        {" xlsx xls ods ", "write a .csv file with --as excel, which spreadsheets open"},
        {" zip 7z rar tar tgz lz4 lzo lzma snappy br ", "name it .gz, .zst, .bz2 or .xz to compress it"},
    };
    slice extension = extension_of_output(options);
    for (size_t i = 0; extension.length > 0 && i < COUNT_OF(formats); i++) {
        if (is_among(extension, formats[i].extensions)) {
            WARN(options, SUFFIX_UNWRITTEN, option_string(&options->output), (int)extension.length,
                 (const char *)extension.data, formats[i].advice);
        }
    }
}

static content content_promised(slice extension) {
    return is_among(extension, " json jsonl ndjson ")           ? HOLDS_JSON
           : is_among(extension, " csv ")                       ? HOLDS_CSV
           : is_among(extension, " tsv ")                       ? HOLDS_TSV
           : is_among(extension, " xml fastq fq fasta fa fna ") ? HOLDS_OTHER
                                                                : HOLDS_UNKNOWN;
}

/* Plain lines may hold anything, so they are only held against a promise of JSON, by their first byte. */
static content content_of_records(const form *f, const framing *read_as, content promised, slice text) {
    if (f->of_json) {
        return f->with_count == 0 && f->kind != FORM_NUL ? HOLDS_JSON : HOLDS_OTHER;
    }
    if (framing_has_columns(read_as) && f->options->record_delimiter.data == NULL) {
        return slice_equal(read_as->dialect.sep, slice_of("\t")) ? HOLDS_TSV : HOLDS_CSV;
    }
    bool is_not_json =
        promised == HOLDS_JSON && text.length > 0 && strchr("{[\" \t\r\n", text.data[0]) == NULL;
    return framing_has_children(read_as) || is_not_json ? HOLDS_OTHER : HOLDS_UNKNOWN;
}

bool output_suffix_check_form(const form *f, const input *in, slice text) {
    slice extension = extension_of_output(f->options);
    content promised = extension.length > 0 ? content_promised(extension) : HOLDS_UNKNOWN;
    static const content of_form[] = {
        [FORM_JSON] = HOLDS_JSON, [FORM_CSV] = HOLDS_CSV, [FORM_EXCEL] = HOLDS_CSV, [FORM_TSV] = HOLDS_TSV};
    bool converts = f->kind < COUNT_OF(of_form) && of_form[f->kind] != HOLDS_UNKNOWN;
    bool is_copy = !converts && f->with_count == 0 && slice_equal(extension, framing_extension_of(in->name));
    content held = converts ? of_form[f->kind] : content_of_records(f, &in->framing, promised, text);
    if (is_copy || promised == HOLDS_UNKNOWN || held == HOLDS_UNKNOWN || held == promised) {
        return held != HOLDS_UNKNOWN || text.length > 0;
    }
    const char *path = option_string(&f->options->output);
    if (promised == HOLDS_OTHER) {
        WARN(f->options, SUFFIX_WRONG, path, content_names[held], form_for[held]);
        return true;
    }
    bool lacks_fields = promised != HOLDS_JSON && !framing_has_columns(&in->framing) && f->fields.count == 0;
    WARN(f->options, SUFFIX_UNHEEDED, path, content_names[promised], form_for[promised],
         lacks_fields ? " --fields LIST" : "");
    return true;
}

/* Each file has found its own separator, so it is the output that has to tell. */
void output_suffix_check_mixed(const form *f, const framing *read_as, const char *path, slice text) {
    input first = {.name = path, .framing = *read_as};
    if (framing_has_columns(read_as) && f->options->sep.data == NULL) {
        const uint8_t *end = memchr(text.data, '\n', text.length);
        bool has_tab = memchr(text.data, '\t', end != NULL ? (size_t)(end - text.data) : text.length) != NULL;
        first.framing.dialect.sep = slice_of(has_tab ? "\t" : ",");
    }
    output_suffix_check_form(f, &first, text);
}
