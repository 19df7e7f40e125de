#include "verbs/batch_output.h"

/* The records between the chosen ones are formatted too, and dropped. */
static recut_status format_among_neighbours(batch_output *o, const form *as, const batch *b,
                                            recut_error *err) {
    const uint32_t *chosen = o->chosen.items;
    TRY(form_format(as, b, chosen[o->next], chosen[o->end - 1] + 1, &o->all, err));
    for (; o->next < o->end && chosen[o->next] < o->all.end; o->next++) {
        slice text = formatted_with_terminator(&o->all, chosen[o->next]);
        TRY(buffer_append(&o->text, text.data, text.length, err));
    }
    return RECUT_OK;
}

static recut_status list_spans(batch_output *o, const batch *b, recut_error *err) {
    TRY(ARRAY_RESERVE(o->spans, o->end, err));
    for (size_t i = o->next; i < o->end; i++) {
        o->spans.items[i] = b->spans[o->chosen.items[i]];
    }
    return RECUT_OK;
}

/* The records from NEXT on, once their spans are listed. */
static batch remaining_records(const batch_output *o, const batch *b) {
    batch part = *b;
    part.count = o->end - o->next;
    if (ARRAY_COUNT(o->chosen) > 0) {
        part.spans = o->spans.items + o->next;
        part.places = o->chosen.items + o->next;
    } else if (o->next > 0) {
        part.spans += o->next;
        part.start.number += o->next;
    }
    return part;
}

static recut_status pass_on_work(batch_output *o, const consumer *use, const batch *b, recut_error *err) {
    TRY(ARRAY_COUNT(o->chosen) > 0 ? list_spans(o, b, err) : RECUT_OK);
    const batch part = remaining_records(o, b);
    return consumer_scratch_work(&o->passed_on, use, &part, err);
}

recut_status batch_output_format(batch_output *o, const record_output *out, const batch *b,
                                 recut_error *err) {
    if (out->to.records != NULL) {
        return pass_on_work(o, out->to.records, b, err);
    }
    const form *as = out->form;
    buffer_recycle(&o->text);
    batch part = *b;
    if (o->next < o->end && ARRAY_COUNT(o->chosen) > 0) {
        if (form_depends_on_neighbours(as)) {
            return format_among_neighbours(o, as, b, err);
        }
        TRY(list_spans(o, b, err));
        part.spans = o->spans.items;
        part.count = o->end;
    }
    size_t from = o->next;
    o->next = o->end;
    return form_append(as, &part, from, &o->next, &o->text, err);
}

static bool ends_with_unended_record(const batch_output *o, const form *as, const batch *b) {
    if (as->kind != FORM_VERBATIM || !b->last || o->text.length == 0 || o->next < o->end) {
        return false;
    }
    size_t last = ARRAY_COUNT(o->chosen) > 0 ? o->chosen.items[o->end - 1] : o->end - 1;
    return last + 1 == b->count && record_ending(b, last).length == 0;
}

recut_status batch_output_write(batch_output *o, record_output *out, const batch *b, recut_error *err) {
    if (out->to.records != NULL) {
        const batch part = remaining_records(o, b);
        return consumer_scratch_commit(&o->passed_on, &part, err);
    }
    slice terminator = form_terminator(out->form);
    if (out->owes_terminator && o->text.length > 0) {
        out->owes_terminator = false;
        TRY(out->to.write(out->to.context, terminator, err));
    }
    for (;;) {
        if (ends_with_unended_record(o, out->form, b)) {
            out->owes_terminator = true;
            o->text.length -= terminator.length;
        }
        TRY(out->to.take(out->to.context, b->input, &o->text, err));
        if (o->next == o->end) {
            break;
        }
        TRY(batch_output_format(o, out, b, err));
    }
    buffer_recycle(&o->text);
    buffer_recycle(&o->chosen.bytes);
    return RECUT_OK;
}

void batch_output_free(batch_output *o) {
    buffer_free(&o->chosen.bytes);
    buffer_free(&o->spans.bytes);
    formatted_records_free(&o->all);
    buffer_free(&o->text);
    consumer_scratch_free(&o->passed_on);
}
