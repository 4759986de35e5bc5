/* How a result differs from its row of a baseline. */
#ifndef ULPSCOPE_CHANGE_H
#define ULPSCOPE_CHANGE_H

#include "harness/cases/case.h"
#include "harness/gate/baseline.h"

/* Sets the result's change and the sentences that explain it, or makes it an error if the two
 * cannot be compared. The subject is run again to name an input that changed. */
void change_assess(const Case *tested, Subject *subject, const BaselineRow *earlier,
                   Result *result);

#endif
