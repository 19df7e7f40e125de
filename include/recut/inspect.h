/* recut: what an unknown file is, as `recut inspect` tells it. */
#ifndef RECUT_INSPECT_H
#define RECUT_INSPECT_H

#include <recut/source.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Only the library makes these; later releases may add members at the end. */
typedef struct {
    const char *json;             /* the object that `recut inspect --as json` prints */
    const recut_options *options; /* those that were given, and those that read the file */
} recut_inspection;

/* Looks at the start of the first file of SOURCE. OPTIONS, which may be NULL, say what is known already, such
 * as the encoding. On failure *FOUND is NULL. */
RECUT_API recut_status recut_inspect(const recut_options *options, recut_source *source,
                                     recut_inspection **found, recut_error *error);

RECUT_API void recut_inspection_free(recut_inspection *found);

#ifdef __cplusplus
}
#endif

#endif
