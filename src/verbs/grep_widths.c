#include "verbs/grep_widths.h"

#include "fields/columns.h"
#include "options/warn.h"

grep_widths grep_widths_of(const batch *b, const uint32_t *chosen, size_t count, size_t width) {
    grep_widths w = {.width = width};
    for (size_t i = 0; i < count; i++) {
        const size_t fields = columns_count(&b->input->framing, batch_record(b, chosen[i]));
        w.width = w.width != 0 ? w.width : fields;
        if (fields != w.width && w.odd.count++ == 0) {
            w.odd.offset = b->start.offset + b->spans[chosen[i]].begin;
            w.odd.line = batch_line_at(b, b->spans[chosen[i]].begin, &(line_finder){0});
        }
    }
    return w;
}

void grep_widths_take(grep_widths *total, const batch *b, const uint32_t *chosen, size_t count,
                      grep_widths found) {
    if (b->first || total->width == 0) {
        *total = found;
    } else {
        found = found.width == total->width ? found : grep_widths_of(b, chosen, count, total->width);
        total->odd = total->odd.count > 0 ? total->odd : (anomaly){0, found.odd.offset, found.odd.line};
        total->odd.count += found.odd.count;
    }
    if (b->last && total->odd.count > 0) {
        WARN(b->input->framing.options, ODD_WIDTHS_OF_MATCHES, b->input->name, total->odd.count,
             total->odd.count == 1 ? "match does" : "matches do", total->width, total->width == 1 ? "" : "s",
             anomaly_place(total->odd).text);
    }
}
