#include "reader/batch.h"

#include "framing/marks_kernel.h"

uint64_t batch_line_at(const batch *b, size_t at, line_finder *finder) {
    if (b->start.line == 0) {
        return 0;
    }
    bool from_cr = finder->at > 0 ? b->bytes[finder->at - 1] == '\r' : b->start.after_cr;
    finder->line_ends +=
        count_line_ends[b->input->framing.isa](b->bytes + finder->at, at - finder->at, from_cr);
    finder->at = at;
    bool after_cr = at > 0 ? b->bytes[at - 1] == '\r' : b->start.after_cr;
    return b->start.line + finder->line_ends - (after_cr && at < b->length && b->bytes[at] == '\n');
}

void cut_advance(cut *c, slice bytes, uint64_t line_ends) {
    c->offset += bytes.length;
    c->line += c->line > 0 ? line_ends : 0;
    c->after_cr = bytes.length > 0 ? bytes.data[bytes.length - 1] == '\r' : c->after_cr;
}
