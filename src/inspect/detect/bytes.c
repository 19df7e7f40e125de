/* Records of a fixed length: the kinds of bytes repeat with that period. */
#include "base/wide_text.h"
#include "inspect/detect/text.h"

enum { SHORTEST = 4, LONGEST = 2048, COMPARED = 8192 };

static uint8_t kind_of(uint8_t byte) {
    return byte == 0 ? 0 : byte == ' ' ? 1 : is_digit(byte) ? 2 : is_letter(byte) ? 3 : byte < ' ' ? 4 : 5;
}

static recut_status propose_fixed_length(const text_sample *s, proposal_list *list, recut_error *err) {
    (void)err;
    uint8_t kinds[COMPARED + LONGEST];
    size_t length = min_size(s->bytes.length, sizeof kinds);
    bool has_lines = length > 2 && memchr(s->bytes.data, '\n', length - 2) != NULL;
    if (s->is_named || wide_text_encoding(s->bytes) != NULL || (has_lines && !looks_binary(s->bytes))) {
        return RECUT_OK;
    }
    for (size_t i = 0; i < length; i++) {
        kinds[i] = kind_of(s->bytes.data[i]);
    }
    int agreement[LONGEST + 1];
    size_t longest = min_size(LONGEST, length / 4);
    int best = 0;
    int sum = 0;
    for (size_t period = 2; period <= longest; period++) {
        size_t compared = min_size(COMPARED, length - period);
        size_t alike = 0;
        for (size_t i = 0; i < compared; i++) {
            alike += kinds[i] == kinds[i + period];
        }
        agreement[period] = percent(alike, compared);
        sum += agreement[period];
        best = agreement[period] > best ? agreement[period] : best;
    }
    int usual = longest < SHORTEST ? best : sum / (int)(longest - 1);
    /* Multiples of the length agree about as well as it does. Wide characters have the period 2. */
    for (size_t period = 2; best - usual >= FIXED_LEAD && best >= FIXED_AGREEMENT && period <= longest;
         period++) {
        if (100 * (best - agreement[period]) <= A_PART * (best - usual) &&
            (!s->final || s->bytes.length % period == 0)) {
            proposal p = {.kind = "records of a fixed length", .score = period < SHORTEST ? 0 : SCORE_LIKELY};
            propose_number(&p, "bytes", period);
            proposal_explain(&p, "It has no lines, and its layout repeats after every %zu bytes.", period);
            proposals_add(list, &p);
            break;
        }
    }
    return RECUT_OK;
}

const detector detector_bytes = {propose_fixed_length, NULL};
