/* Values and points as a sentence holds them, and how checks and findings enter a result. */
#ifndef ULPSCOPE_WORDING_H
#define ULPSCOPE_WORDING_H

#include "harness/results/result_text.h"

typedef struct Phrase {
  char text[320];
} Phrase;

Phrase phrase(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A short decimal that the format reads back as the same value. */
Phrase phrase_value(const Format *format, uint64_t code);

/* "x = 1.5, y = -2" */
Phrase phrase_input(const Measure *measure, const uint64_t *input);

/* "x = 1.5 gives 2 where 2.25 is due" */
Phrase phrase_point(const Measure *measure, const Point *point);

/* "x in [-2, -1]" or "x = 1", for the first argument's codes in either order. */
Phrase phrase_stretch(const Format *format, uint64_t one_end, uint64_t other_end);

/* "1 input", "2,048 inputs" */
Phrase phrase_count(uint64_t count, const char *noun);

/* "a", "a and b", "a, b and c", from an array of strings. The caller frees the text. */
char *list_in_words(const GPtrArray *items);

/* Each copies its texts. */
void result_add_check(Result *result, const char *kind, CheckStatus status, const char *name,
                      const char *detail);
void result_add_finding(Result *result, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
