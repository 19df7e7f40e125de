#include "support/primitives_kernel.h"

#include "simd/block.h"

void KERNEL(run_primitives)(const primitive_arguments *in, primitive_results *out) {
    block b = block_load(in->bytes);
    out->match = block_match(b, in->byte);
    out->equal = blocks_equal(b, block_or(b, in->byte));
    out->below = block_below(b, in->byte);
    out->match_set = block_match_set(b, in->set);
    out->match_either = block_match_either(b, in->byte, in->other);
    out->high = block_high(b);
    out->deposit = mask_deposit(in->bits, in->mask);
    block_store(out->filled, block_of(in->byte));
    out->parity = mask_parity(in->mask);
    block_store(out->stored, b);
    block_store(out->ored, block_or(b, in->byte));
    block_pack(in->bytes, in->mask, out->packed);
    mask_positions(in->mask, in->base, out->positions);
}
