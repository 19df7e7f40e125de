/* For the kernels that shred: finds the next member by the order of those before, without reading its name.
 */
#ifndef RECUT_FIELDS_SHRED_FORECAST_H
#define RECUT_FIELDS_SHRED_FORECAST_H

#include "fields/shred.h"
#include "simd/block.h"

/* The bytes of B that differ from the prefix of NODE. */
ALWAYS_INLINE uint64_t prefix_differences(const shred_node *node, block b) {
    return ~blocks_equal(b, block_load(node->prefix)) & node->prefix_mask;
}

/* The member whose prefix stands at AT, or NULL. */
ALWAYS_INLINE shred_node *member_as_forecast(const shred_forecast *forecast, const uint8_t *at) {
    block b = block_load(at);
    if (UNLIKELY(prefix_differences(forecast->likely, b) != 0)) {
        return prefix_differences(forecast->other, b) == 0 ? forecast->other : NULL;
    }
    return forecast->likely;
}

#endif
