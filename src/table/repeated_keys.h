/* Finds a key that an object has twice, where no struct's members keep count. */
#ifndef RECUT_TABLE_REPEATED_KEYS_H
#define RECUT_TABLE_REPEATED_KEYS_H

#include "fields/members.h"

/* Sets *ARE_SOUND if the keys of OBJECT are valid names and all differ. It uses D's name and markup. */
recut_status object_has_sound_keys(field_decoder *d, const field *object, bool *are_sound, recut_error *err);

#endif
