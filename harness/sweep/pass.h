/* One pass over a plan's inputs. */
#ifndef ULPSCOPE_PASS_H
#define ULPSCOPE_PASS_H

#include "harness/sweep/batch.h"

/* Screens, audits, judges and settles the sweep's plan. It stops early, and still succeeds, if MPFR
 * contradicts a screen. */
bool pass_run(Sweep *sweep, GError **error);

/* Times the subject alone on inputs from all over the last plan. */
bool pass_time(Sweep *sweep, double *nanoseconds, GError **error);

#endif
