/* Every weight of the detectors. A proposal's score ranks it against those of all other framings. */
#ifndef RECUT_INSPECT_DETECT_WEIGHTS_H
#define RECUT_INSPECT_DETECT_WEIGHTS_H

/* The scale of scores. */
enum {
    SCORE_POSSIBLE = 25, /* worth listing */
    SCORE_LINES = 40,    /* of plain lines, which suit any text */
    SCORE_LIKELY = 55,
    SCORE_SURE = 70,
    SCORE_STRONG = 85,
    SCORE_CERTAIN = 100
};

/* Shares, in percent. */
enum { A_TRACE = 5, A_PART = 25, HALF = 50, MOSTLY = 75, NEARLY_ALL = 90, ALL_BUT_DAMAGE = 98 };

/* A table scores for the evenness of its rows, and then gains or loses. */
enum {
    TABLE_EVEN = 72,
    TABLE_NEARLY_EVEN = 62,
    TABLE_RAGGED = 54, /* rows leave off their last fields, under a plain header */
    TABLE_FOR_HEADER = 14,
    TABLE_FOR_TYPES = 6,    /* in proportion to the columns of numbers or dates */
    TABLE_MOST_COLUMNS = 8, /* each two up to this gain 1 */
    TABLE_FOR_NO_PUNCTUATION = 3,
    TABLE_AGAINST_FAINT_SEP = 15,
    TABLE_AGAINST_LITTLE_EVIDENCE = 15,
    TABLE_AGAINST_CODE = 45,
    TABLE_AGAINST_PROSE = 45,
    TABLE_AT_MOST = 94 /* below JSON and XML */
};

#endif
