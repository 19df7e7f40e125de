#include "source/libzip.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>

static libzip_functions functions;
static bool loaded;

static bool find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static void load(void) {
    void *library = dlopen(RECUT_LIBZIP, RTLD_NOW);
#define AND_FIND(name) &&find(library, #name, &functions.name)
    loaded = library != NULL LIBZIP_FUNCTIONS(AND_FIND);
}

const libzip_functions *libzip(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return loaded ? &functions : NULL;
}
