#include "verbs/split/part_writer.h"

#include "base/escape.h"
#include "framing/framing.h"
#include "options/warn.h"
#include "source/magic.h"

#include <inttypes.h>

#define WRITTEN_AT_ONCE (256 * KIB)

/* A part that happens to start like a compressed or UTF-16 file, or with a byte-order mark of its own, is
 * given a UTF-8 mark, which readers of text drop. */
static recut_status write_pending(part_writer *d, recut_error *err) {
    bool is_head = d->size == d->pending.length;
    if (is_head && magic_is_present(buffer_slice(&d->pending)) && !d->opens_with_mark &&
        !options_reads_binary(d->options)) {
        TRY(sink_write(d->part, UTF8_MARK, strlen(UTF8_MARK), err));
    }
    TRY(sink_write(d->part, d->pending.data, d->pending.length, err));
    buffer_recycle(&d->pending);
    return RECUT_OK;
}

static recut_status put(part_writer *d, slice bytes, recut_error *err) {
    d->size += bytes.length;
    return buffer_append(&d->pending, bytes.data, bytes.length, err);
}

recut_status part_writer_finish(part_writer *d, recut_error *err) {
    if (d->part == NULL) {
        return RECUT_OK;
    }
    TRY(put(d, buffer_slice(&d->closing), err));
    TRY(write_pending(d, err));
    TRY(sink_commit(d->part, err));
    sink_free(d->part);
    d->part = NULL;
    d->records_left -= min_size(d->records, d->records_left);
    d->weight_left -= min_size(d->weight, d->weight_left);
    d->records = d->weight = d->size = 0;
    return RECUT_OK;
}

static recut_status begin_part(part_writer *d, const part_item *p, recut_error *err) {
    if (d->parts == MOST_PARTS) {
        return FAIL(err, RECUT_LIMIT, "there would be more than %d parts; make them larger", MOST_PARTS);
    }
    slice extension = framing_extension_of(p->file);
    extension = extension.length > 0 ? extension : slice_of(p->extension);
    buffer name = {0};
    recut_status status = buffer_printf(&name, err, "part-%05" PRIu64 ".%.*s", d->parts,
                                        (int)extension.length, (const char *)extension.data);
    if (status == RECUT_OK) {
        status = part_folder_add(d->folder, (const char *)name.data, d->compression, &d->part, err);
    }
    if (status == RECUT_OK) {
        sink_use_threads(d->part, d->threads, d->memory);
    }
    buffer_free(&name);
    d->share = d->parts < d->rule.parts ? d->weight_left / (d->rule.parts - d->parts) : 0;
    d->parts++;
    d->opens_with_mark = p->opening.length > 0 && p->opening.data[0] == (uint8_t)UTF8_MARK[0];
    return status;
}

static bool is_full(const part_writer *d, const part_item *p) {
    if (d->rule.records != 0) {
        return d->records == d->rule.records;
    }
    if (d->rule.size != 0) {
        return d->size + p->separator.length + p->bytes.length + p->ending.length + p->closing.length >
               d->rule.size;
    }
    /* The last part takes all that is left, and each one before it leaves a record for every later one. */
    return d->parts < d->rule.parts &&
           (d->weight + p->weight / 2 > d->share || d->records_left <= d->records + d->rule.parts - d->parts);
}

recut_status part_writer_take(part_writer *d, const part_item *p, recut_error *err) {
    bool has_room = d->part != NULL && !is_full(d, p);
    if (has_room && p->obstacle != NULL && !d->warned) {
        d->warned = true;
        WARN(d->options, EXTRA_PART, NULL, ESCAPED(p->file), p->obstacle);
    }
    bool joins = has_room && p->obstacle == NULL;
    if (!joins) {
        TRY(part_writer_finish(d, err));
        TRY(begin_part(d, p, err));
    }
    TRY(put(d, joins ? p->separator : p->opening, err));
    TRY(put(d, p->bytes, err));
    TRY(put(d, p->ending, err));
    d->records++;
    d->weight += p->weight;
    d->closing.length = 0;
    TRY(buffer_append(&d->closing, p->closing.data, p->closing.length, err));
    return d->pending.length >= WRITTEN_AT_ONCE ? write_pending(d, err) : RECUT_OK;
}

void part_writer_free(part_writer *d) {
    sink_free(d->part);
    buffer_free(&d->pending);
    buffer_free(&d->closing);
}
