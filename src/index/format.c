#include "index/format.h"

#include "base/escape.h"

#include <endian.h>
#include <xxhash.h>

enum { FORMAT_VERSION = 1, HASH_BYTES = 8, HASH_REACH = 128, STATE_WORDS = sizeof(framing_state) / 4 };

static const uint8_t magic[8] = {0x89, 'R', 'E', 'C', 'U', 'T', '\r', '\n'};

recut_status checkpoint_hash(stream *bytes, uint64_t offset, uint64_t *hash, recut_error *err) {
    uint8_t around[2 * HASH_REACH];
    uint64_t begin = offset - min_size(offset, HASH_REACH);
    size_t length = min_size(offset + HASH_REACH, bytes->size) - min_size(begin, bytes->size);
    if (length > 0) {
        TRY(bytes->read_at(bytes, begin, around, length, err));
    }
    *hash = XXH64(around, length, 0);
    return RECUT_OK;
}

/* Writers put bytes at AT, where there is room, and return the place after them. */

enum { LONGEST_NUMBER = 10, LONGEST_ENTRY = (8 + 2 * STATE_WORDS) * LONGEST_NUMBER };

static uint8_t *put_number(uint8_t *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        *at++ = (uint8_t)(number | 0x80);
    }
    *at++ = (uint8_t)number;
    return at;
}

static uint8_t *put_hash(uint8_t *at, uint64_t hash) {
    uint64_t stored = htole64(hash);
    return mempcpy(at, &stored, HASH_BYTES);
}

static uint8_t *put_header(uint8_t *at, const cut_index *index) {
    at = mempcpy(at, magic, sizeof magic);
    const uint64_t numbers[] = {FORMAT_VERSION,      FRAMING_STATE_VERSION, index->file_size,
                                index->modified_ms,  index->interval,       index->stats.found,
                                index->stats.lacking};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        at = put_number(at, numbers[i]);
    }
    return put_hash(at, index->signature);
}

static uint8_t *put_checkpoint(uint8_t *at, const checkpoint *mark, const cut *previous) {
    at = put_number(at, mark->at.offset - previous->offset);
    at = put_number(at, mark->at.line - previous->line);
    at = put_number(at, mark->at.number - previous->number);
    at = put_number(at, mark->at.after_cr);
    at = put_hash(at, mark->hash);
    for (size_t i = 0; i < STATE_WORDS; i++) {
        if (mark->at.state.words[i] != 0) {
            at = put_number(put_number(at, i + 1), mark->at.state.words[i]);
        }
    }
    return put_number(at, 0);
}

recut_status index_encode(const cut_index *index, buffer *stored, recut_error *err) {
    uint8_t entry[LONGEST_ENTRY];
    stored->length = 0;
    TRY(buffer_append(stored, entry, (size_t)(put_header(entry, index) - entry), err));
    cut previous = {0};
    for (size_t i = 0; i < index_length(index); i++) {
        const checkpoint *mark = &index->checkpoints.items[i];
        TRY(buffer_append(stored, entry, (size_t)(put_checkpoint(entry, mark, &previous) - entry), err));
        previous = mark->at;
    }
    put_hash(entry, XXH64(stored->data, stored->length, 0));
    return buffer_append(stored, entry, HASH_BYTES, err);
}

/* Once it is broken, whatever is taken from it is 0. */
typedef struct {
    const uint8_t *at, *end;
    bool broken;
} parser;

static uint64_t take_number(parser *p, uint64_t most) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 63 && p->at < p->end && !p->broken; shift += 7) {
        uint8_t byte = *p->at++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80 && number <= most) {
            return number;
        }
        p->broken = byte < 0x80;
    }
    p->broken = true;
    return 0;
}

static uint64_t take_hash(parser *p) {
    uint64_t stored = 0;
    p->broken = p->broken || p->end - p->at < HASH_BYTES;
    if (!p->broken) {
        memcpy(&stored, p->at, HASH_BYTES);
        p->at += HASH_BYTES;
    }
    return le64toh(stored);
}

static checkpoint take_checkpoint(parser *p, const cut *previous, uint64_t file_size) {
    checkpoint mark = {0};
    mark.at.offset = previous->offset + take_number(p, file_size - previous->offset);
    mark.at.line = previous->line + take_number(p, file_size + 1 - previous->line);
    mark.at.number = previous->number + take_number(p, file_size + 1 - previous->number);
    mark.at.after_cr = take_number(p, 1) != 0;
    mark.hash = take_hash(p);
    for (uint64_t word; (word = take_number(p, STATE_WORDS)) != 0;) {
        mark.at.state.words[word - 1] = (uint32_t)take_number(p, UINT32_MAX);
    }
    return mark;
}

static recut_status take_checkpoints(parser *p, cut_index *index, recut_error *err) {
    cut previous = {0};
    do {
        checkpoint mark = take_checkpoint(p, &previous, index->file_size);
        bool advances = index_length(index) == 0 || mark.at.offset > previous.offset;
        if (p->broken || !advances || mark.at.line == 0 || mark.at.number == 0 ||
            index_length(index) == INDEX_MOST_CHECKPOINTS) {
            return FAIL(err, RECUT_IO, "is damaged");
        }
        TRY(ARRAY_APPEND(index->checkpoints, &mark, err));
        previous = mark.at;
    } while (p->at < p->end);
    return RECUT_OK;
}

recut_status index_parse(slice stored, cut_index *index, recut_error *err) {
    *index = (cut_index){0};
    if (stored.length < sizeof magic + HASH_BYTES || memcmp(stored.data, magic, sizeof magic) != 0) {
        return FAIL(err, RECUT_IO, "is not in recut's format");
    }
    size_t checked = stored.length - HASH_BYTES;
    parser checksum = {.at = stored.data + checked, .end = stored.data + stored.length};
    if (take_hash(&checksum) != XXH64(stored.data, checked, 0)) {
        return FAIL(err, RECUT_IO, "is damaged");
    }
    parser p = {.at = stored.data + sizeof magic, .end = stored.data + checked};
    uint64_t format_version = take_number(&p, INT64_MAX);
    uint64_t state_version = take_number(&p, INT64_MAX);
    if (format_version != FORMAT_VERSION || state_version != FRAMING_STATE_VERSION) {
        return FAIL(err, RECUT_IO, "was made by another release of recut");
    }
    index->file_size = take_number(&p, INT64_MAX);
    index->modified_ms = take_number(&p, INT64_MAX);
    index->interval = take_number(&p, INT64_MAX);
    index->stats.found = take_number(&p, INT64_MAX);
    index->stats.lacking = take_number(&p, INT64_MAX);
    index->signature = take_hash(&p);
    p.broken = p.broken || index->interval == 0;
    return take_checkpoints(&p, index, err);
}

recut_status index_check_identity(const cut_index *index, const file_identity *file, recut_error *err) {
    if (index->file_size != file->size ||
        (file->modified_ms != INDEX_ANY_TIME && index->modified_ms != file->modified_ms)) {
        return FAIL(err, RECUT_IO, INDEX_OUT_OF_DATE);
    }
    if (index->signature != file->signature) {
        return FAIL(err, RECUT_IO, "was made with other framing options");
    }
    return RECUT_OK;
}

void index_warn_unused(const recut_options *options, const char *file, const char *why) {
    options_warn(options, "%s: the index %s and is not used; renew it with recut index", ESCAPED(file), why);
}

void index_free(cut_index *index) {
    buffer_free(&index->checkpoints.bytes);
}
