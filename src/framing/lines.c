/* Records of N lines. */
#include "base/escape.h"
#include "framing/header/aligned.h"
#include "framing/header/read.h"
#include "framing/line_groups_kernel.h"
#include "framing/line_walk.h"
#include "framing/signature.h"
#include "options/warn.h"

#include <inttypes.h>

static size_t lines_of(const framing *f) {
    return max_size(f->options->lines, 1);
}

/* Where each line is a row or a log's entry, a blank one is neither. */
static bool drops_fillers(const framing *f) {
    return f->is_single_line && (f->options->widths.data != NULL || f->options->logfmt);
}

static uint64_t extend_signature(const framing *f, uint64_t hash) {
    return header_extend_signature(f,
                                   drops_fillers(f) ? signature_mix_text(hash, slice_of("fillers")) : hash);
}

static recut_status prepare_lines(framing *f, recut_error *err) {
    f->is_single_line = lines_of(f) == 1;
    f->counts_lines = !f->is_single_line;
    return header_prepare(f, err);
}

/* The rest of the window holds too few whole line ends for a group: ENDS of them, the last at LAST_END. */
static recut_status scan_rest(const framing *f, scan *s, size_t ends, size_t last_end, recut_error *err) {
    if (s->length - s->at > f->max_record + strlen("\r\n")) {
        return scan_halt(s, bad_too_long(f, s->at), err);
    }
    if (!s->final) {
        return RECUT_OK;
    }
    bool ended = is_line_end(s->bytes[s->length - 1]);
    size_t end = ended ? last_end : s->length;
    size_t text = s->at;
    while (text < end && is_line_end(s->bytes[text])) {
        text++;
    }
    if (text == end) {
        s->at = s->length;
        return RECUT_OK;
    }
    if (end - s->at > f->max_record) {
        return scan_halt(s, bad_too_long(f, s->at), err);
    }
    s->found->stats.last_record_lines = (ends + !ended) % lines_of(f);
    return scan_add(s, s->at, end, s->length, err);
}

/* Takes the group that the kernel leaves: one at the stop, at the window's end or past the limit. */
static recut_status take_group(const framing *f, scan *s, recut_error *err) {
    slice window = scan_window(s);
    marks ends;
    marks_open(&ends, find_line_ends[f->isa], (byte_pair){0}, window, s->at);
    size_t end = 0;
    size_t passed = marks_pass(&ends, lines_of(f), &end);
    if (passed < lines_of(f) || !line_end_is_whole(window, end, s->final)) {
        TRY(scan_rest(f, s, passed, end, err));
        return RECUT_END;
    }
    return end - s->at > f->max_record ? scan_halt(s, bad_too_long(f, s->at), err)
                                       : scan_add(s, s->at, end, after_line_end(window, end), err);
}

/* Counts the whole groups of a window in which none can be too long, from the number of its line ends. The
 * last byte is left out, so that the byte after a CR is always known. */
static void count_groups(const framing *f, scan *s) {
    uint64_t before = scan_count_lines(f, s, s->at);
    size_t from = s->length - 1;
    uint64_t groups = (scan_count_lines(f, s, from) - before) / lines_of(f);
    if (groups == 0) {
        return;
    }
    /* The last group's end is sought from behind, in steps that grow. */
    uint64_t wanted = before + groups * lines_of(f);
    for (size_t step = MARKS_FIRST_CHUNK; scan_count_lines(f, s, from) >= wanted; step *= 2) {
        from -= min_size(step, from - s->at);
    }
    marks ends;
    marks_open(&ends, find_line_ends[f->isa], (byte_pair){0}, scan_window(s), from);
    size_t end = 0;
    marks_pass(&ends, wanted - s->lines.line_ends, &end);
    s->found->unlisted += groups;
    s->at = after_line_end(scan_window(s), end);
}

static void drop_fillers(const framing *f, const scan *s, size_t first) {
    span *lines = (span *)(void *)s->found->spans.data;
    size_t kept = first;
    for (size_t i = first, count = findings_records(s->found); i < count; i++) {
        const span line = lines[kept] = lines[i];
        const slice text = {s->bytes + line.begin, line.end - line.begin};
        kept += !may_be_filler_line(f, text) || !is_filler_line(f, text);
    }
    s->found->spans.length = kept * sizeof(span);
}

static recut_status scan_lines(const framing *f, scan *s, recut_error *err) {
    recut_status status = RECUT_OK;
    const size_t first = findings_records(s->found);
    if (s->only_counts && !drops_fillers(f) && scan_goes_on(s) && s->stop >= s->length &&
        s->length - s->at <= f->max_record) {
        count_groups(f, s);
    }
    while (status == RECUT_OK && scan_goes_on(s)) {
        kernel_run run;
        TRY(kernel_run_open(&run, f, s, min_size(s->stop, s->length - 1), err));
        kernel_outcome outcome = find_line_groups[f->isa](&run, lines_of(f));
        if (outcome.records > 0) {
            s->at = after_line_end(scan_window(s), kernel_run_take(&run, outcome, s->found));
        } else {
            status = take_group(f, s, err);
        }
    }
    if (drops_fillers(f)) {
        drop_fillers(f, s, first);
    }
    return status == RECUT_END ? RECUT_OK : status;
}

/* Line counts add up, so this is no guess. Only a record that is too long has it asked twice. */
static guess_quality guess_lines(const framing *f, guess *g) {
    slice bytes = {g->bytes, g->length};
    bool counted = f->counts_lines && g->after_cr && g->length > 0 && g->bytes[0] == '\n';
    size_t wanted = lines_of(f) - (f->counts_lines ? g->lines_before % lines_of(f) : 0) + counted;
    size_t end = 0;
    marks ends;
    marks_open(&ends, find_line_ends[f->isa], (byte_pair){0}, bytes, 0);
    if (g->from > 0 || marks_pass(&ends, wanted, &end) < wanted || !line_end_is_whole(bytes, end, false)) {
        return GUESS_NONE;
    }
    g->cut = after_line_end(bytes, end);
    return GUESS_PROVED;
}

static recut_status check_lines_at_end(const framing *f, scan_stats stats, const char *file,
                                       recut_error *err) {
    (void)err;
    if (stats.last_record_lines > 0) {
        WARN(f->options, TOO_FEW_LINES, file, stats.last_record_lines, lines_of(f));
    }
    return RECUT_OK;
}

/* Empty lines after it are lines of the next record. */
static size_t one_line_end(const framing *f, slice gap) {
    (void)f;
    return gap.length > 0 ? after_line_end(gap, 0) : 0;
}

static const char *obstacle_after(const framing *f, slice record, slice ending) {
    (void)ending;
    return obstacle_if_short(f->isa, record, lines_of(f));
}

const framing_type framing_lines = {.name = "lines",
                                    .bound_options = NAMES("header"),
                                    .field_options =
                                        NAMES("no-header", "null", "sep", "row-names", "widths", "logfmt"),
                                    .part_extension = "txt",
                                    .prepare = prepare_lines,
                                    .read_head = header_read,
                                    .extend_signature = extend_signature,
                                    .scan = scan_lines,
                                    .guess = guess_lines,
                                    .cuts_after_ending = true,
                                    .check_at_end = check_lines_at_end,
                                    .ending_length = one_line_end,
                                    .parts.obstacle_after = obstacle_after};
