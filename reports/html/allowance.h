/* A row's limits of every kind, put in ULP so that they can be drawn beside its errors. This only
 * illustrates: verdicts come from the sweep. */
#ifndef ULPSCOPE_ALLOWANCE_H
#define ULPSCOPE_ALLOWANCE_H

#include "harness/results/result.h"

typedef struct Allowance Allowance;

/* The result outlives it. */
Allowance *allowance_new(const Result *result);
void allowance_free(Allowance *allowance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Allowance, allowance_free)

/* The largest error that one rule lets pass, if that is the same at every input; else NaN. */
double allowance_of_rule(const Allowance *allowance, unsigned rule);

/* The largest error that every rule lets pass at a measured point; NaN if none covers it. */
double allowance_at(const Allowance *allowance, const Point *point);

#endif
