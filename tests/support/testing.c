#include "tests/support/testing.h"

#include <string.h>

void assert_no_error(const GError *error) {
  if (error)
    fail_msg("%s", error->message);
}

void assert_error_mentions(GError **error, const char *text) {
  const char *message = *error ? (*error)->message : "(no error)";
  if (!strstr(message, text))
    fail_msg("'%s' does not mention '%s'", message, text);
  g_clear_error(error);
}
