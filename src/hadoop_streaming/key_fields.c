#include "hadoop_streaming/key_fields.h"

#include "base/escape.h"
#include "base/platform/byte_order.h"
#include "hadoop_streaming/java.h"
#include "hadoop_streaming/words.h"
#include "options/warn.h"
#include "shuffle/key_order.h"

#include <stdlib.h>

static const key_spec whole_key = {.first = {1, 1}};

static size_t spec_count(const key_fields *k) {
    return k->specs.length / sizeof(key_spec);
}

static key_spec *spec_at(const key_fields *k, size_t index) {
    return (key_spec *)k->specs.data + index;
}

static bool parse_count(const char **text, uint32_t *count) {
    size_t digits = strspn(*text, "0123456789");
    *count = (uint32_t)strtoul(*text, NULL, 10);
    *text += digits;
    return digits > 0 && digits < 10;
}

/* F[.C][nr] */
static bool parse_place(const char **text, key_place *place, key_spec *spec) {
    bool is_valid = parse_count(text, &place->field);
    if (**text == '.') {
        ++*text;
        is_valid = is_valid && parse_count(text, &place->byte);
    }
    for (; **text == 'n' || **text == 'r'; ++*text) {
        *(**text == 'n' ? &spec->numeric : &spec->reverse) = true;
    }
    return is_valid;
}

static recut_status add_spec(key_fields *k, const char *name, const char *text, recut_error *err) {
    key_spec spec = whole_key;
    const char *rest = text;
    bool is_valid = parse_place(&rest, &spec.first, &spec) && spec.first.byte > 0;
    if (is_valid && *rest == ',') {
        rest++;
        is_valid = parse_place(&rest, &spec.last, &spec);
    }
    if (!is_valid || *rest != '\0') {
        return FAIL(err, RECUT_USAGE, "%s: -k%s is not of the form -kF[.C][nr][,F[.C][nr]]", name,
                    ESCAPED(text));
    }
    return buffer_append(&k->specs, &spec, sizeof spec, err);
}

static recut_status parse_words(key_fields *k, const char *name, const words *given,
                                const recut_options *options, recut_error *err) {
    key_spec global = whole_key;
    for (size_t i = 0; i < words_count(given); i++) {
        const char *word = words_array(given)[i];
        if (strcmp(word, "-n") == 0 || strcmp(word, "-r") == 0 || strcmp(word, "-nr") == 0) {
            global.numeric = global.numeric || strchr(word, 'n') != NULL;
            global.reverse = global.reverse || strchr(word, 'r') != NULL;
        } else if (strcmp(word, "-k") == 0 && i + 1 < words_count(given)) {
            TRY(add_spec(k, name, words_array(given)[++i], err));
        } else if (strncmp(word, "-k", 2) == 0) {
            TRY(add_spec(k, name, word + 2, err));
        } else {
            WARN(options, HADOOP_KEY_OPTION, NULL, name, ESCAPED(word));
        }
    }
    for (size_t i = 0; i < spec_count(k); i++) {
        key_spec *spec = spec_at(k, i);
        if (!spec->numeric && !spec->reverse) {
            spec->numeric = global.numeric;
            spec->reverse = global.reverse;
        }
    }
    return spec_count(k) == 0 ? buffer_append(&k->specs, &global, sizeof global, err) : RECUT_OK;
}

recut_status key_fields_parse(key_fields *k, const char *name, const char *text, const recut_options *options,
                              recut_error *err) {
    words given = {0};
    recut_status status = words_add_pieces(&given, text, " \t\n\r\f", err);
    if (status == RECUT_OK) {
        status = parse_words(k, name, &given, options, err);
    }
    words_free(&given);
    return status;
}

/* Hadoop measures each field from one byte after the start of the separator before it, and then adds whole
 * separators. A separator of several bytes therefore shifts later fields, and does so here too. */
static bool find_field(const key_fields *k, slice key, uint32_t field, size_t *begin, size_t *end) {
    *begin = 0;
    size_t from = 0;
    for (uint32_t number = 1;; number++) {
        const uint8_t *found =
            memmem(key.data + from, key.length - from, k->separator.data, k->separator.length);
        size_t length = (found != NULL ? (size_t)(found - key.data) : key.length) - from;
        *end = *begin + length;
        if (number >= field || found == NULL) {
            return number >= field;
        }
        *begin = *end + k->separator.length;
        from += length + 1;
    }
}

/* What a spec picks out of a key. */
typedef struct {
    slice bytes;      /* start at a byte of the key even if there are none; NULL if the key ends earlier */
    size_t shortfall; /* by how much the spec ends before it begins */
} key_part;

static key_part find_part(const key_fields *k, const key_spec *spec, slice key) {
    size_t begin = 0;
    size_t end = 0;
    if (!find_field(k, key, spec->first.field, &begin, &end) || begin + spec->first.byte > key.length) {
        return (key_part){0};
    }
    size_t first = begin + spec->first.byte - 1;
    size_t last = key.length;
    if (spec->last.field != 0 && find_field(k, key, spec->last.field, &begin, &end)) {
        last = min_size(spec->last.byte == 0 ? end : begin + spec->last.byte, key.length);
    }
    return (key_part){{key.data + first, max_size(first, last) - first}, max_size(first, last) - last};
}

recut_status key_fields_partition(const key_fields *k, slice key, uint32_t partitions, buffer *room,
                                  uint32_t *partition, recut_error *err) {
    TRY(java_repair(key, room, &key, err));
    uint32_t hash = spec_count(k) == 0 ? java_string_hash(key) : 0;
    for (size_t i = 0; i < spec_count(k); i++) {
        hash = hadoop_hash(hash, find_part(k, spec_at(k, i), key).bytes);
    }
    *partition = (uint32_t)hadoop_partition(hash, partitions);
    return RECUT_OK;
}

static size_t count_digits(slice text, size_t from, uint8_t greatest) {
    size_t at = from;
    while (at < text.length && text.data[at] >= '0' && text.data[at] <= greatest) {
        at++;
    }
    return at - from;
}

/* Between two whole numbers of one value, Hadoop compares the byte after the digits or, if there is none,
 * the first byte. So " 7" < "+5" < "0" < "abc", which are all 0, and "007" < "7". */
static uint8_t tie_break(slice part, size_t whole_end, size_t end) {
    bool negative = part.data[0] == '-';
    bool has_point = end > whole_end;
    bool is_zero = negative + count_digits(part, negative, '0') == whole_end;
    if (has_point && whole_end + 1 + count_digits(part, whole_end + 1, '0') < end) {
        return 0;
    }
    uint8_t byte = is_zero && (negative || has_point)      ? '0'
                   : has_point || whole_end == part.length ? part.data[0]
                                                           : part.data[whole_end];
    /* Java's bytes are signed. */
    return (uint8_t)(byte ^ (negative && !is_zero ? 0x7F : 0x80));
}

static recut_status encode_number(buffer *out, slice part, recut_error *err) {
    size_t sign = part.length > 0 && part.data[0] == '-';
    size_t whole_end = sign + count_digits(part, sign, '9');
    bool has_point = whole_end < part.length && part.data[whole_end] == '.';
    size_t end = has_point ? whole_end + 1 + count_digits(part, whole_end + 1, '9') : whole_end;
    slice whole = {part.data + sign, whole_end - sign};
    slice fraction = {part.data + whole_end + has_point, end - whole_end - has_point};
    TRY(key_append_decimal(out, sign, whole, fraction, err));
    uint8_t tie = part.length > 0 ? tie_break(part, whole_end, end) : part.data[0] ^ 0x80;
    return buffer_append(out, &tie, 1, err);
}

/* A missing part comes first; then, since Hadoop compares their lengths, those of negative length. */
static recut_status encode_part(buffer *out, key_part part, bool numeric, recut_error *err) {
    enum { MISSING, NEGATIVE, PRESENT };
    uint8_t rank = part.bytes.data == NULL ? MISSING : part.shortfall > 0 && !numeric ? NEGATIVE : PRESENT;
    TRY(buffer_append(out, &rank, 1, err));
    if (rank == NEGATIVE) {
        return buffer_append(out, &(uint64_t){big_endian64(~(uint64_t)part.shortfall)}, sizeof(uint64_t),
                             err);
    }
    return rank == PRESENT ? (numeric ? encode_number : key_append_text)(out, part.bytes, err) : RECUT_OK;
}

recut_status key_fields_encode(const key_fields *k, slice key, buffer *out, recut_error *err) {
    for (size_t i = 0; i < spec_count(k); i++) {
        const key_spec *spec = spec_at(k, i);
        size_t start = out->length;
        key_part part = find_part(k, spec, key);
        TRY(encode_part(out, part, spec->numeric, err));
        if (spec->reverse) {
            key_reverse(out, start);
        }
        if (part.bytes.data == NULL) {
            break; /* Hadoop looks no further */
        }
    }
    return RECUT_OK;
}

void key_fields_free(key_fields *k) {
    buffer_free(&k->specs);
}
