/* What every C test includes. */
#ifndef ULPSCOPE_TESTING_H
#define ULPSCOPE_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

enum { EXIT_SKIPPED = 77 };

/* Fails the test, with the message, if there is an error. */
void assert_no_error(const GError *error);

/* Fails the test unless there is an error that mentions `text`; then clears it. */
void assert_error_mentions(GError **error, const char *text);

#endif
