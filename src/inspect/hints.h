/* What the detectors tell the other verbs: an option that seems to be missing. */
#ifndef RECUT_INSPECT_HINTS_H
#define RECUT_INSPECT_HINTS_H

#include "reader/hints.h"

/* The reader lies below this folder, so recut_options_new hands it this in the options. */
extern const adviser inspect_adviser;

#endif
