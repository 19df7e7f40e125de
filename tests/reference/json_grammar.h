/* RFC 8259, strictly. Each function moves *AT past what it accepts, or leaves it at the fault. */
#ifndef RECUT_TESTS_REFERENCE_JSON_GRAMMAR_H
#define RECUT_TESTS_REFERENCE_JSON_GRAMMAR_H

#include "reference/walk.h"

#define PUNCTUATION "{}[],:"

/* Adds the text that the string stands for to DECODED, unless that is NULL. */
bool accept_string(const walk *w, size_t *at, buffer *decoded);

/* A number, true, false or null; with --allow-nan, also its three words. */
bool accept_word(const walk *w, size_t *at);

/* DEPTH containers are open around it. */
bool accept_value(const walk *w, size_t *at, size_t depth);

/* Whether the file ends within a character of a string that is valid so far. */
bool is_cut_character(const walk *w, size_t at);

size_t word_end(const walk *w, size_t at);

#endif
