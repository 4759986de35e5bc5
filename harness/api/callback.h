/* A caller's callback as the subject of one case. */
#ifndef ULPSCOPE_CALLBACK_H
#define ULPSCOPE_CALLBACK_H

#include "harness/api/visit.h"
#include "harness/cases/case.h"
#include "include/ulpscope.h"

typedef struct Callback {
  ulpscope_subject call;
  void *context;
  unsigned flags;
} Callback;

/* The callback runs with the caller's habits, and on the host in the case's rounding mode. The
 * caller closes the subject, before the case is freed. */
Subject *callback_open(const Callback *callback, const Case *tested, const Habits *callers,
                       GError **error);

/* Fails, with the cause, if any call of the subject failed. */
bool callback_check(const Subject *subject, GError **error);

#endif
