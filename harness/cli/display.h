/* What the terminal shows while a run goes on, and how the user stops one. */
#ifndef ULPSCOPE_DISPLAY_H
#define ULPSCOPE_DISPLAY_H

#include "harness/run/run.h"

typedef struct Display {
  size_t rows_done, rows_total;
  int64_t next_progress; /* when to show it, in microseconds */
  bool line_is_open;     /* a progress line awaits being overwritten */
} Display;

/* An observer that prints the target, each row and the progress. From now on SIGINT and SIGTERM
 * stop the run. It borrows the display. */
Observer display_observer(Display *display);

/* Removes the progress line. */
void display_clear(Display *display);

/* If a signal stopped a run, ends the process by that signal, as a shell expects. */
void display_obey_signal(void);

#endif
