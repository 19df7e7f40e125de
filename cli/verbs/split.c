#include "invocation.h"

recut_status verb_split(invocation *call, recut_error *err) {
    return FAIL(err, RECUT_USAGE, "%s is not written yet", verbs[call->verb].name);
}
