/* Where damaged JSON ends, by the rules of docs/framings.md. */
#ifndef RECUT_FRAMING_JSON_DAMAGE_H
#define RECUT_FRAMING_JSON_DAMAGE_H

#include "framing/scan.h"

typedef struct {
    size_t begin;
    size_t depth;   /* brackets that are open at BEGIN and belong to the damage */
    bool in_string; /* likewise */
    size_t indent;  /* of the line that the value starts on */
    uint8_t closer; /* of what holds the value; 0 at the top level */
    bool among_elements;
} json_damage;

typedef enum {
    DAMAGE_UNSETTLED,  /* the window ends too soon to tell */
    DAMAGE_CLOSES,     /* as a value does */
    DAMAGE_BREAKS_OFF, /* where something new starts */
    DAMAGE_ENDS_FILE
} damage_ending;

/* Each sets RESUME's end and next, and adds to its waste. */
damage_ending json_find_damage_end(const framing *f, const scan *s, json_damage damage, resumption *resume);
damage_ending json_find_punctuation_end(const framing *f, const scan *s, size_t begin, resumption *resume);

#endif
