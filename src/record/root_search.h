/* Settles the root of a file's document, for the keys that start there. */
#ifndef RECUT_RECORD_ROOT_SEARCH_H
#define RECUT_RECORD_ROOT_SEARCH_H

#include "reader/validator.h"
#include "record/key_list.h"

/* Has a reading under V do so for LIST too, which it borrows. */
void root_search_request(record_validator *v, const key_list *list);

#endif
