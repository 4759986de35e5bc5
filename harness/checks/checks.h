/* What a case learns beside its sweep. Each function appends to the result's checks and findings,
 * and fails only if it cannot do its work; a check that does not hold is a CHECK_FAIL. */
#ifndef ULPSCOPE_CHECKS_H
#define ULPSCOPE_CHECKS_H

#include "harness/cases/case.h"
#include "harness/results/result.h"

/* For a subject that may skip elements: lengths, strides, orders, aliasing and alignment. Clears
 * `sweepable` if the subject would write outside a sweep's buffers. */
bool check_layouts(const Case *tested, Subject *subject, Result *result, bool *sweepable,
                   GError **error);

/* If the case asks for it: that the compiler refuses wrongly typed calls. Needs no subject. */
bool check_signatures(const Case *tested, Subject *subject, Result *result, GError **error);

/* After a sweep on cpu: the exception flags and errno at the special values. */
bool check_exceptions(const Case *tested, Subject *subject, Result *result, GError **error);

/* After a sweep and the other checks: what the figures, and a few probes, say in plain words. */
bool findings_draw(const Case *tested, Subject *subject, Result *result, GError **error);

#endif
