/* A command line, parsed: what a verb receives. */
#ifndef RECUT_CLI_INVOCATION_H
#define RECUT_CLI_INVOCATION_H

#include "flags.h"
#include "options/options.h"

#include <recut/source.h>

enum { EXIT_NEGATIVE = 1, EXIT_TROUBLE = 2 };

struct invocation {
    verb_id verb;
    recut_options *options; /* with the cancel token and the warning handler set; the verb may change them */

    /* The last value of each flag, or its whole list; NULL if it was not given, or is a switch of the verb's
     * own that is off. Values that are not library options are the verb's to check. */
    const char *given[FLAG_KINDS];
    buffer keys; /* the list of the verb's own flag that takes a KEY; no verb has two */

    const char *pattern; /* of grep */
    const char **inputs; /* for streaming: every argument after the verb, untouched */
    size_t input_count;
    const char **shipped; /* each --file */
    size_t shipped_count;

    /* If the verb leaves it 0, success exits with 0 and a failure with EXIT_TROUBLE. */
    int exit_status;
};

/* ARGUMENTS follow the verb, end with NULL and are borrowed. Parsing stops at --help. */
recut_status invocation_parse(verb_id which, char *const *arguments, invocation *call, recut_error *err);

/* Safe on all zeros and after a failed parse. */
void invocation_free(invocation *call);

/* The inputs, or else standard input. Free *SOURCE even after a failure. */
recut_status invocation_source(const invocation *call, recut_source **source, recut_error *err);

/* Each leaves *VALUE alone if the flag was not given. */
recut_status invocation_number(const invocation *call, flag_id which, uint64_t least, uint64_t most,
                               uint64_t *value, recut_error *err);
recut_status invocation_size(const invocation *call, flag_id which, uint64_t least, uint64_t most,
                             uint64_t *value, recut_error *err);

#endif
