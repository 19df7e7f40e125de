#include "framing/json/documents.h"

#include "framing/json/path_kernel.h"
#include "framing/json/values_kernel.h"

enum { REACH = 32 * KIB, MOST_DOCUMENTS = 1024 };

/* Among valid documents, a record is one whatever follows it. So where damage is set aside, a document is
 * taken only before another of its kind. */
static bool can_take(const json_scan *j, const span *documents, size_t count) {
    const uint8_t *bytes = j->s->bytes;
    uint8_t first = bytes[documents[0].begin];
    return (first == '[' || (first == '{' && json_seeks_path(j->f))) &&
           (!j->f->recovers || (count > 1 && bytes[documents[1].begin] == first));
}

static recut_status take_document(json_scan *j, span document, recut_error *err) {
    scan *s = j->s;
    buffer *spans = &s->found->spans;
    TRY(buffer_reserve(spans, (document.end - document.begin) / 2 * sizeof(span), err));
    path_findings found = {s->bytes, (span *)(void *)(spans->data + spans->length), json_reads_members(j->f),
                           false};
    find_at_json_path[j->f->isa](s->bytes + document.begin, json_path(j->f), &found);
    spans->length = (size_t)((uint8_t *)found.next - spans->data);
    s->found->stats.found |= found.has_path;
    s->found->stats.values_without_path += !found.has_path;
    s->at = document.end;
    return RECUT_OK;
}

recut_status json_take_documents(json_scan *j, recut_error *err) {
    scan *s = j->s;
    /* What parts leave out is noted token by token, and so is a second document where only one may be. */
    if (s->at < j->documents_from || j->f->makes_parts || j->f->root != NULL) {
        return RECUT_OK;
    }
    span documents[MOST_DOCUMENTS];
    size_t to = min_size(min_size(s->stop, s->length - 1) + 1, s->at + min_size(REACH, j->f->max_record));
    kernel_run run = {s->bytes, s->at, to, documents, MOST_DOCUMENTS};
    kernel_outcome outcome = find_json_values[j->f->isa](&run, AMONG_VALUES, MOST_NESTING);
    size_t taken = 0;
    for (; taken < outcome.records && can_take(j, documents + taken, outcome.records - taken); taken++) {
        TRY(take_document(j, documents[taken], err));
    }
    /* Little is checked twice: not what was left here, and nothing more among long documents. */
    if (outcome.records == 0 && !outcome.doubts) {
        j->documents_from = SIZE_MAX;
    } else if (taken < outcome.records) {
        j->documents_from = documents[outcome.records - 1].end;
    }
    return RECUT_OK;
}

void json_pass_off_path(json_scan *j) {
    /* What is left here is checked again at each level inside it, so only a few levels are tried. */
    enum { MOST_LEVELS = 3 };
    scan *s = j->s;
    json_nesting *n = &j->place.nesting;
    const bool is_object = json_in_object(n);
    if (n->depth <= j->place.matched || n->depth > j->place.matched + MOST_LEVELS ||
        n->expect != (is_object ? EXPECT_KEY : EXPECT_VALUE) || !kernel_pace_allows(&j->off_path_pace)) {
        return;
    }
    span children[MOST_DOCUMENTS];
    kernel_run run = {s->bytes, s->at, min_size(min_size(s->stop, s->length - 1) + 1, s->at + REACH),
                      children, MOST_DOCUMENTS};
    size_t count =
        find_json_values[j->f->isa](&run, is_object ? AMONG_MEMBERS : AMONG_ELEMENTS, MOST_NESTING - n->depth)
            .records;
    kernel_pace_note(&j->off_path_pace, (kernel_outcome){count, true});
    if (count > 0) {
        s->at = children[count - 1].end;
        n->expect = EXPECT_COMMA;
    }
}
