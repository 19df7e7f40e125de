#include "inspect/hints.h"

#include "inspect/detect/proposal.h"
#include "source/file.h"
#include "source/file_facts.h"

static recut_status advise(const file_start *start, buffer *text, recut_error *err) {
    const framing *f = start->framing;
    const detector *d = detector_of(f->type);
    if (d->improve == NULL) {
        return RECUT_OK;
    }
    text_sample s = {.name = name_of_path(start->path),
                     .given = f->options,
                     .bytes = start->bytes,
                     .final = start->final,
                     .is_pipe = file_is_read_once(start->path),
                     .isa = f->isa};
    proposal p = {.score = 0};
    TRY(d->improve(f, &s, start->records, &p, err));
    if (p.score == 0) {
        return RECUT_OK;
    }
    TRY(buffer_printf(text, err, "%s; try", p.why));
    return f->options->spelling == RECUT_SPELL_FLAGS ? proposal_append_flags(&p, start->path, text, err)
                                                     : proposal_append_mentions(&p, text, err);
}

const adviser inspect_adviser = {advise};
