#include "inspect/hints.h"

recut_options *recut_options_new(void) {
    recut_options *options = NULL;
    if (options_copy(NULL, &options, &(recut_error){0}) == RECUT_OK) {
        options->adviser = &inspect_adviser;
    }
    return options;
}
