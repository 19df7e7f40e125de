#include "index/format.h"

#include "base/escape.h"
#include "base/platform/byte_order.h"
#include "base/varint.h"
#include "options/warn.h"

#include <xxhash.h>

enum { PLAIN_VERSION = 1, DECODED_VERSION = 2, HASH_BYTES = 8, STATE_WORDS = sizeof(framing_state) / 4 };

static const uint8_t magic[8] = {0x89, 'R', 'E', 'C', 'U', 'T', '\r', '\n'};

uint64_t index_decoding(const recut_options *options) {
    uint64_t hash = 0;
    for (size_t i = 0; i < options->encoding.length; i++) {
        uint8_t byte = options->encoding.data[i];
        hash = signature_mix_number(hash, byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
    }
    return hash | 1;
}

/* Writers put bytes at AT, where there is room, and return the place after them. */

enum { LONGEST_ENTRY = (16 + 2 * STATE_WORDS) * LONGEST_VARINT };

static uint8_t *put_hash(uint8_t *at, uint64_t hash) {
    uint64_t stored = little_endian64(hash);
    return mempcpy(at, &stored, HASH_BYTES);
}

static uint8_t *put_numbers(uint8_t *at, const uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        at = varint_write(at, numbers[i]);
    }
    return at;
}

static uint8_t *put_header(uint8_t *at, const cut_index *index) {
    const file_identity *file = &index->file;
    uint64_t version = file->decoding != 0 ? DECODED_VERSION : PLAIN_VERSION;
    const uint64_t numbers[] = {version,
                                FRAMING_STATE_VERSION,
                                file->size,
                                file->modified_ms,
                                index->interval,
                                index->stats.found,
                                index->stats.own_count};
    at = put_numbers(mempcpy(at, magic, sizeof magic), numbers, COUNT_OF(numbers));
    at = put_hash(at, file->signature);
    return version == DECODED_VERSION ? varint_write(put_hash(at, file->decoding), index->text_size) : at;
}

static uint8_t *put_restart_point(uint8_t *at, const checkpoint *mark, const restart_point *previous) {
    const restart_point *point = &mark->point;
    const uint64_t numbers[] = {point->stored_bit - previous->stored_bit,
                                checkpoint_lead(mark),
                                point->decompressed,
                                point->flags,
                                point->check,
                                point->member_length,
                                point->window_length,
                                mark->window_size};
    return put_numbers(at, numbers, COUNT_OF(numbers));
}

static uint8_t *put_cut(uint8_t *at, const checkpoint *mark, const cut *previous) {
    at = varint_write(at, mark->at.offset - previous->offset);
    at = varint_write(at, mark->at.line - previous->line);
    at = varint_write(at, mark->at.number - previous->number);
    at = varint_write(at, mark->at.after_cr);
    at = put_hash(at, mark->hash);
    for (size_t i = 0; i < STATE_WORDS; i++) {
        if (mark->at.state.words[i] != 0) {
            at = varint_write(varint_write(at, i + 1), mark->at.state.words[i]);
        }
    }
    return varint_write(at, 0);
}

recut_status index_encode(const cut_index *index, buffer *stored, recut_error *err) {
    uint8_t entry[LONGEST_ENTRY];
    stored->length = 0;
    TRY(buffer_append(stored, entry, (size_t)(put_header(entry, index) - entry), err));
    checkpoint previous = {0};
    for (size_t i = 0; i < index_length(index); i++) {
        const checkpoint *mark = &index->checkpoints.items[i];
        uint8_t *end = put_cut(entry, mark, &previous.at);
        end = mark->decoded ? put_restart_point(end, mark, &previous.point) : end;
        TRY(buffer_append(stored, entry, (size_t)(end - entry), err));
        TRY(buffer_append(stored, index_window(index, mark).data, mark->window_size, err));
        previous = *mark;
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
    return little_endian64(stored);
}

static checkpoint take_cut(parser *p, const cut *previous, uint64_t text_size) {
    checkpoint mark = {0};
    mark.at.offset = previous->offset + take_number(p, text_size - previous->offset);
    mark.at.line = previous->line + take_number(p, text_size + 1 - previous->line);
    mark.at.number = previous->number + take_number(p, text_size + 1 - previous->number);
    mark.at.after_cr = take_number(p, 1) != 0;
    mark.hash = take_hash(p);
    for (uint64_t word; (word = take_number(p, STATE_WORDS)) != 0;) {
        mark.at.state.words[word - 1] = (uint32_t)take_number(p, UINT32_MAX);
    }
    return mark;
}

/* Leaves the window, which follows, to be taken. */
static void take_restart_point(parser *p, const restart_point *previous, uint64_t file_size,
                               checkpoint *mark) {
    restart_point *point = &mark->point;
    uint64_t bits = 8 * min_size(file_size, INT64_MAX / 8);
    mark->decoded = true;
    point->stored_bit = previous->stored_bit + take_number(p, bits - previous->stored_bit);
    point->decoded = mark->at.offset - take_number(p, mark->at.offset);
    point->decompressed = take_number(p, INT64_MAX);
    point->flags = (uint32_t)take_number(p, UINT32_MAX);
    point->check = (uint32_t)take_number(p, UINT32_MAX);
    point->member_length = (uint32_t)take_number(p, UINT32_MAX);
    point->window_length = (uint32_t)take_number(p, RESTART_WINDOW_BYTES);
    mark->window_size = (uint32_t)take_number(p, 2 * (uint64_t)RESTART_WINDOW_BYTES);
    p->broken = p->broken || mark->window_size > p->end - p->at ||
                (mark->window_size == 0) != (point->window_length == 0);
}

static recut_status take_checkpoints(parser *p, cut_index *index, recut_error *err) {
    checkpoint previous = {0};
    do {
        checkpoint mark = take_cut(p, &previous.at, index->text_size);
        if (index->file.decoding != 0) {
            take_restart_point(p, &previous.point, index->file.size, &mark);
        }
        bool advances = index_length(index) == 0 ||
                        (mark.at.offset > previous.at.offset &&
                         (!mark.decoded || mark.point.stored_bit > previous.point.stored_bit));
        if (p->broken || !advances || mark.at.line == 0 || mark.at.number == 0 ||
            index_length(index) == INDEX_MOST_CHECKPOINTS) {
            return FAIL(err, RECUT_IO, "is damaged");
        }
        if (mark.window_size > 0) {
            mark.window_at = (uint32_t)index->windows.length;
            TRY(buffer_append(&index->windows, p->at, mark.window_size, err));
            p->at += mark.window_size;
        }
        TRY(ARRAY_APPEND(index->checkpoints, &mark, err));
        previous = mark;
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
    if ((format_version != PLAIN_VERSION && format_version != DECODED_VERSION) ||
        state_version != FRAMING_STATE_VERSION) {
        return FAIL(err, RECUT_IO, "was made by another release of recut");
    }
    index->text_size = index->file.size = take_number(&p, INT64_MAX);
    index->file.modified_ms = take_number(&p, INT64_MAX);
    index->interval = take_number(&p, INT64_MAX);
    index->stats.found = take_number(&p, INT64_MAX);
    index->stats.own_count = take_number(&p, INT64_MAX);
    index->file.signature = take_hash(&p);
    if (format_version == DECODED_VERSION) {
        index->file.decoding = take_hash(&p);
        index->text_size = take_number(&p, INT64_MAX);
        p.broken = p.broken || index->file.decoding == 0;
    }
    p.broken = p.broken || index->interval == 0;
    return take_checkpoints(&p, index, err);
}

recut_status index_check_identity(const cut_index *index, const file_identity *file, recut_error *err) {
    if (index->file.size != file->size ||
        (file->modified_ms != INDEX_ANY_TIME && index->file.modified_ms != file->modified_ms)) {
        return FAIL(err, RECUT_IO, INDEX_OUT_OF_DATE);
    }
    if (index->file.decoding != file->decoding) {
        return FAIL(err, RECUT_IO, "was made with another " OPTION("encoding"));
    }
    if (index->file.signature != file->signature) {
        return FAIL(err, RECUT_IO, "was made with other framing options");
    }
    return RECUT_OK;
}

void index_warn_unused(const recut_options *options, const char *file, const char *why) {
    WARN(options, INDEX_UNUSED, file, why);
}

void index_free(cut_index *index) {
    buffer_free(&index->checkpoints.bytes);
    buffer_free(&index->windows);
}
