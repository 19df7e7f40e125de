/* An interrupt cancels the work, which cleans up as after any failure; the process then dies of it. */
#ifndef RECUT_CLI_SIGNALS_H
#define RECUT_CLI_SIGNALS_H

#include "base/cancel_token.h"

/* From now on SIGINT, SIGTERM, SIGQUIT and SIGHUP cancel the token returned, and writes fail rather than
 * kill. */
cancel_token *signals_catch(void);

/* Returns only if no interrupt was caught. */
void signals_die_if_interrupted(void);

#endif
