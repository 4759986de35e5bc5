#include "harness/api/request.h"

#include "harness/gate/facts.h"

ulpscope_request *ulpscope_request_new(void) {
  ulpscope_request *request = g_new0(ulpscope_request, 1);
  request->description = description_new();
  request->facts = facts_new();
  return request;
}

void ulpscope_request_free(ulpscope_request *request) {
  if (!request)
    return;
  description_free(request->description);
  g_array_unref(request->facts);
  g_free(request);
}

bool ulpscope_request_set(ulpscope_request *request, const char *option, const char *value) {
  GError *error = NULL;
  return description_set(request->description, option, value ? value : "", &error) ||
         error_remember(error);
}

void ulpscope_request_note(ulpscope_request *request, const char *name, const char *value) {
  g_autofree char *valid_name = g_utf8_make_valid(name, -1);
  g_autofree char *valid_value = g_utf8_make_valid(value, -1);
  facts_put(request->facts, valid_name, valid_value);
}

void ulpscope_request_subject(ulpscope_request *request, ulpscope_subject subject, void *context,
                              unsigned flags) {
  request->callback = (Callback){subject, context, flags};
  request->description->supplied = subject != NULL;
}

void ulpscope_request_watch(ulpscope_request *request, ulpscope_watcher watcher, void *context) {
  request->watcher = watcher;
  request->watcher_context = context;
}

/* Layouts are checked where a subject writes into memory that it is given. */
static bool suits_callback(const Callback *callback, OptionId id) {
  if (id == OPTION_LAYOUT)
    return !(callback->flags & ULPSCOPE_OWN_RESULT);
  if (options[id].role == ROLE_SUBJECT)
    return id == OPTION_TARGET || id == OPTION_NAME;
  return id != OPTION_EXCEPTIONS;
}

bool request_check_options(const ulpscope_request *request, GError **error) {
  const Description *description = request->description;
  if (description->settings[OPTION_TIMEOUT])
    return fail_with(error, "--timeout needs the ulpscope program, which can stop its worker");
  if (description_flag(description, OPTION_RESUME) && !description->settings[OPTION_OUT])
    return fail_with(error, "--resume needs --out");
  for (int id = 0; description->supplied && id < OPTION_COUNT; id++)
    if (description->settings[id] && !suits_callback(&request->callback, id))
      return fail_with(error, "--%s has no meaning for this callback", options[id].name);
  return true;
}
