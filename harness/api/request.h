/* What a caller of the library has asked for. Everything in a request belongs to it. */
#ifndef ULPSCOPE_API_REQUEST_H
#define ULPSCOPE_API_REQUEST_H

#include "harness/api/callback.h"

struct ulpscope_request {
  Description *description;
  GArray *facts;     /* Fact: the caller's notes */
  Callback callback; /* if the description says that the subject is supplied */
  ulpscope_watcher watcher;
  void *watcher_context;
};

/* Fails for an option that the library would otherwise have to ignore. */
bool request_check_options(const ulpscope_request *request, GError **error);

#endif
