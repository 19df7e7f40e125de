#include "reader/each.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "framing/scan.h"
#include "reader/bad_records.h"
#include "record/record_text.h"

recut_status item_path_open(framing *f, item_path *each, recut_error *err) {
    const char *text = option_string(&f->options->each);
    if (text == NULL) {
        return RECUT_OK;
    }
    if (f->syntax->find_items == NULL) {
        return FAIL_AS(err, EACH_NEEDS_TREES, NULL);
    }
    each->record_syntax = f->syntax;
    f->syntax = f->syntax->is_of_members ? &syntax_json : f->syntax;
    const bool is_record_itself = strcmp(text, ".") == 0;
    TRY(is_record_itself ? RECUT_OK : f->syntax->parse_path(text, &each->path, err));
    const size_t steps = ARRAY_COUNT(each->path.steps);
    return steps > 0 && each->path.steps.items[steps - 1].is_attribute
               ? FAIL_AS(err, EACH_ATTRIBUTE, NULL, ESCAPED(text))
               : RECUT_OK;
}

void item_path_close(item_path *each) {
    buffer_free(&each->path.names);
    buffer_free(&each->path.steps.bytes);
}

static recut_status add_items(const item_path *each, const framing *f, slice record, record_decoder *decoder,
                              item_list *items, recut_error *err) {
    const field_syntax *syntax = each->record_syntax;
    const uint8_t *end = record.data + record.length;
    slice text = record;
    TRY(record_as_text(f, decoder, &text, err));
    TRY(record_expand(f, decoder, &text, err));
    const field root = syntax->root(record);
    const bool is_member = syntax->is_of_members;
    TRY(items_open_holder(items, HOLDER_RECORD, record.data, err));
    TRY(is_member ? items_open_holder(items, HOLDER_MEMBER, record.data, err) : RECUT_OK);
    TRY(syntax->find_items(f, &each->path, root, text.data == record.data ? root : syntax->root(text), items,
                           err));
    if (is_member) {
        items_close_holder(items, end);
    }
    items_close_holder(items, end);
    return RECUT_OK;
}

static recut_status add_items_of_all(const item_path *each, const framing *f, findings *found,
                                     record_decoder *decoder, item_list *items, recut_error *err) {
    span *records = (span *)(void *)found->spans.data;
    const size_t count = findings_records(found);
    size_t kept = 0;
    bool is_fatal = false;
    for (size_t i = 0; i < count && !is_fatal; i++) {
        const span record = records[i];
        const size_t spans_before = items->spans.bytes.length;
        const size_t holders_before = items->holders.bytes.length;
        const slice bytes = {items->bytes + record.begin, record.end - record.begin};
        recut_status status = add_items(each, f, bytes, decoder, items, err);
        if (status == RECUT_OK) {
            records[kept++] = record;
            continue;
        }
        TRY(status == RECUT_NO_MEMORY ? status : RECUT_OK);
        items->spans.bytes.length = spans_before;
        items->holders.bytes.length = holders_before;
        const bad_stretch bad = bad_for_failure(err, record.begin, record.end);
        is_fatal = bad_is_fatal(f, &bad);
        TRY(findings_add_bad(found, &bad, err));
    }
    found->spans.length = kept * sizeof(span);
    if (kept < count) {
        findings_sort_bads(found);
    }
    return RECUT_OK;
}

recut_status items_replace_records(const item_path *each, const input *in, const uint8_t *bytes,
                                   findings *found, item_list *items, recut_error *err) {
    buffer_recycle(&items->spans.bytes);
    buffer_recycle(&items->holders.bytes);
    items->bytes = bytes;
    items->reach = (path_reach){0};
    record_decoder decoder = {0};
    recut_status status = add_items_of_all(each, &in->framing, found, &decoder, items, err);
    record_decoder_free(&decoder);
    const buffer records = found->spans;
    found->spans = items->spans.bytes;
    items->spans.bytes = records;
    items->sound_records = ARRAY_COUNT(items->spans);
    return status;
}
