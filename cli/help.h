/* The help, on standard output. */
#ifndef RECUT_CLI_HELP_H
#define RECUT_CLI_HELP_H

#include "flags.h"

void help_print_overview(void);
void help_print_verb(verb_id which);

#endif
