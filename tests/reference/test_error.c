#include "reference/error.h"
#include "tests/support/testing.h"

static void names_the_nearest_valid_name(void **state) {
  (void)state;
  const char *const valid[] = {"cos", "sin", "sinh", "tanh", NULL};
  GError *error = NULL;
  assert_false(fail_unknown(&error, "function", "tahn", valid));
  assert_error_mentions(&error, "unknown function 'tahn'; the nearest is 'tanh'");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(names_the_nearest_valid_name)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
