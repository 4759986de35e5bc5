/* The floating-point mode that a subject runs in on the host: rounding, flushing and traps. The
 * exception flags are no part of it. */
#ifndef ULPSCOPE_MODE_H
#define ULPSCOPE_MODE_H

#include "reference/error.h"
#include "reference/format.h"

#include <fenv.h>

typedef femode_t Mode;

Mode mode_default(void);

/* Ties away from zero, which processors lack, is nearest. */
Mode mode_with_rounding(Mode mode, Rounding rounding);

/* As in a program linked with -ffast-math. */
Mode mode_with_flushing(Mode mode);

/* Sets a mode and returns the caller's. */
Mode mode_enter(const Mode *mode);

/* Restores the caller's mode, and fails if the subject had left the one that it was given. */
bool mode_leave(const Mode *given, const Mode *callers, GError **error);

#endif
