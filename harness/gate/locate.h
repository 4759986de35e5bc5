/* Finds the input behind a change, from fingerprints alone. A fingerprint is a sum over points, so
 * if one result moved by a few steps, moving that one back gives the earlier sum. */
#ifndef ULPSCOPE_LOCATE_H
#define ULPSCOPE_LOCATE_H

#include "harness/cases/case.h"
#include "harness/gate/baseline.h"

/* Whether one input accounts for the difference between a binade and its earlier score. If so,
 * gives its earlier point and its present one. */
bool locate_change(const Case *tested, Subject *subject, const BinadeFigures *binade,
                   const Score *earlier, Point *was, Point *now);

#endif
