/* A hash of all that decides where a file's records are, by which an index is known to fit a reading. */
#ifndef RECUT_FRAMING_SIGNATURE_H
#define RECUT_FRAMING_SIGNATURE_H

#include "framing/framing.h"

/* F is that of one file, after its head was read. docs/index-format.md defines the result. */
uint64_t framing_signature(const framing *f);

/* Each part is hashed with the hash so far as its seed, so that bytes cannot pass from one to the next. */
uint64_t signature_mix_text(uint64_t hash, slice text);
uint64_t signature_mix_number(uint64_t hash, uint64_t number);

#endif
