/* How a result differs from its row of a baseline. */
#ifndef ULPSCOPE_CHANGE_H
#define ULPSCOPE_CHANGE_H

#include "harness/gate/baseline.h"
#include "harness/gate/criteria.h"

/* Sets the result's change and the sentences that explain it, or makes it an error if the two
 * cannot be compared, or `measured` if the comparison can give no pass. The subject is run again to
 * name an input that changed. */
void change_assess(const Case *tested, const Criteria *criteria, Subject *subject,
                   const BaselineRow *earlier, Result *result);

#endif
