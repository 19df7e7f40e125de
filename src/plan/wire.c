#include "plan/wire.h"

#include "framing/framing.h"

/* Raise this with any change to what a plan_task or an input_split holds or means. */
enum { WIRE_VERSION = 2 };

/* The first release sent no such word. What it sent starts with an offset or a kind, so never with this. */
typedef struct {
    uint8_t wire_version, state_version, mark[2];
    uint32_t struct_size;
} version_word;

static version_word word_for(size_t size) {
    return (version_word){WIRE_VERSION, FRAMING_STATE_VERSION, {'r', 'c'}, (uint32_t)size};
}

recut_status wire_encode(const void *plain, size_t size, slice tail, buffer *wire, recut_error *err) {
    version_word word = word_for(size);
    wire->length = 0;
    TRY(buffer_append(wire, &word, sizeof word, err));
    TRY(buffer_append(wire, plain, size, err));
    return buffer_append(wire, tail.data, tail.length, err);
}

recut_status wire_decode(slice wire, void *plain, size_t size, slice *tail, recut_error *err) {
    version_word word = word_for(size);
    if (wire.length < sizeof word + size || memcmp(wire.data, &word, sizeof word) != 0) {
        return FAIL(err, RECUT_USAGE,
                    "the job was planned by another release of recut; use one recut.jar throughout");
    }
    memcpy(plain, wire.data + sizeof word, size);
    *tail = (slice){wire.data + sizeof word + size, wire.length - sizeof word - size};
    return RECUT_OK;
}
