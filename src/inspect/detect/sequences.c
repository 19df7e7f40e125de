/* FASTQ and FASTA. */
#include "inspect/detect/text.h"

static bool is_sequence(slice line) {
    line = without_white_space(line);
    size_t at = 0;
    while (at < line.length && (is_letter(line.data[at]) || is_one_of(line.data[at], "*-."))) {
        at++;
    }
    return at == line.length;
}

/* Reads the first line that is not empty, and says whether it starts with MARK. */
static bool opens_with(line_walk *lines, const char *mark) {
    slice line = {0};
    while (line.length == 0 && next_line(lines, &line)) {
    }
    return starts_with(line, slice_of(mark));
}

static recut_status propose_fastq(const text_sample *s, proposal_list *list, recut_error *err) {
    (void)err;
    line_walk lines = lines_of_sample(s);
    if (!opens_with(&lines, "@")) {
        return RECUT_OK;
    }
    slice line = {0};
    size_t sequence_lines = 0;
    while (next_line(&lines, &line) && is_sequence(line)) {
        sequence_lines++;
    }
    if (sequence_lines > 0 && starts_with(line, slice_of("+"))) {
        proposal p = {.kind = "FASTQ", .score = SCORE_CERTAIN};
        propose_switch(&p, "fastq");
        proposal_explain(&p, "An entry has an @ line, a sequence, a + line and qualities.");
        proposals_add(list, &p);
    }
    return RECUT_OK;
}

static recut_status propose_fasta(const text_sample *s, proposal_list *list, recut_error *err) {
    (void)err;
    text_sample part = first_bytes_of(s, 4 * GLANCE_BYTES);
    part.final = true; /* a sequence may be one very long line */
    line_walk lines = lines_of_sample(&part);
    if (!opens_with(&lines, ">")) {
        return RECUT_OK;
    }
    size_t others = 0;
    size_t sequences = 0;
    for (slice line; next_line(&lines, &line);) {
        if (line.length > 0 && line.data[0] != '>') {
            others++;
            sequences += is_sequence(line);
        }
    }
    if (percent(sequences, others) >= NEARLY_ALL) {
        proposal p = {.kind = "FASTA", .score = SCORE_CERTAIN};
        propose_switch(&p, "fasta");
        proposal_explain(&p, "An entry has a > line and a sequence.");
        proposals_add(list, &p);
    }
    return RECUT_OK;
}

const detector detector_fastq = {propose_fastq, NULL};
const detector detector_fasta = {propose_fasta, NULL};
