#include "shuffle/map_output_kernel.h"

#include "simd/block.h"

size_t KERNEL(measure_lines)(slice text, line_shape *shapes, size_t most) {
    size_t count = 0;
    size_t start = 0;
    size_t key_end = SIZE_MAX; /* until the open line has shown a tab */
    for (size_t at = 0; at < text.length; at += BLOCK) {
        block b = block_load(text.data + at);
        uint64_t ends = block_match(b, '\n') & mask_prefix(text.length - at);
        uint64_t stops = ends | block_match(b, '\t');
        for (; ends != 0; ends &= ends - 1) {
            size_t end = at + mask_first(ends) + 1;
            shapes[count++] = (line_shape){min_size(key_end, at + mask_first(stops)) - start, end - start};
            if (count == most) {
                return count;
            }
            stops &= ~(ends ^ (ends - 1));
            start = end;
            key_end = SIZE_MAX;
        }
        key_end = min_size(key_end, stops != 0 ? at + mask_first(stops) : SIZE_MAX);
    }
    return count;
}
