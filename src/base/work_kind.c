#include "base/work_kind.h"

#include <stddef.h>

void (*work_kind_hook)(work_kind ended);

static _Thread_local work_kind current;

work_kind work_kind_set(work_kind kind) {
    work_kind before = current;
    current = kind;
    if (work_kind_hook != NULL && kind != before) {
        work_kind_hook(before);
    }
    return before;
}
