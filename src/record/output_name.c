#include "record/output_name.h"

#include "base/ascii.h"
#include "base/diagnostic.h"
#include "codec/codec.h"

/* Only a codec that recut writes is passed over, and not one that an input may have on a cluster. */
static slice extension_of(const char *name) {
    const slice stem = {(const uint8_t *)name, codec_stem_length(name)};
    const uint8_t *dot = memrchr(stem.data, '.', stem.length);
    return slice_from(stem, dot != NULL ? (size_t)(dot + 1 - stem.data) : stem.length);
}

static bool has_extension_among(const char *name, const char *const *extensions) {
    while (*extensions != NULL && !equal_in_any_case(extension_of(name), slice_of(*extensions))) {
        extensions++;
    }
    return *extensions != NULL;
}

recut_status output_name_check(const recut_options *options, recut_error *err) {
    const struct {
        const char *const *extensions;
        const char *advice;
    } formats[] = {
        {NAMES("orc", "avro", "arrow", "feather", "sqlite", "sqlite3", "db", "duckdb", "h5", "hdf5", "sav",
               "dta", "sas7bdat", "rds", "pkl", "npy"),
         "write a .parquet, .csv or .jsonl file and convert that"},
        {NAMES("xlsx", "xlsm", "xlsb", "xls", "ods", "docx", "pdf"),
         "write a .csv file with " OPTION_AS("as", "excel") ", which spreadsheets open"},
         {NAMES("zip", "7z", "rar", "tar", "tgz", "lz4", "lzo", "lzo_deflate", "lzma", "snappy", "br"),
          "name it .gz, .zst, .bz2 or .xz to compress it"}};
    const char *name = option_string(&options->output);
    if (name != NULL && !options_reads_opaque_records(options) && output_name_is_parquet(name)) {
        return FAIL_AS(err, NAME_OF_PARQUET, name);
    }
    for (size_t i = 0; name != NULL && !options_reads_opaque_records(options) && i < COUNT_OF(formats); i++) {
        if (has_extension_among(name, formats[i].extensions)) {
            slice extension = extension_of(name);
            return FAIL_AS(err, NAME_UNWRITABLE, name, (int)extension.length, (const char *)extension.data,
                           formats[i].advice);
        }
    }
    return RECUT_OK;
}

form_kind output_name_form(const char *name) {
    return has_extension_among(name, NAMES("json", "jsonl", "ndjson")) ? FORM_JSON
           : framing_name_has_extension(name, "csv")                   ? FORM_CSV
           : framing_name_has_extension(name, "tsv")                   ? FORM_TSV
                                                                       : FORM_RAW;
}

bool output_name_is_parquet(const char *name) {
    return has_extension_among(name, NAMES("parquet", "pq"));
}

bool output_name_is_markup(const char *name) {
    return has_extension_among(name, NAMES("yaml", "yml", "toml", "html", "htm"));
}
