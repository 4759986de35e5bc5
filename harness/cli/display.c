#include "harness/cli/display.h"

#include "harness/gate/facts.h"
#include "harness/results/result_text.h"
#include "reports/escape.h"
#include "reports/reports.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* In microseconds. A log gets a line now and then; a terminal's line is redrawn. */
enum { FIRST_PROGRESS = 500000, TERMINAL_PROGRESS = 100000, LOG_PROGRESS = 5000000 };
enum { TITLE_WIDTH = 48 };

static volatile sig_atomic_t stop_signal;

static void note_signal(int number) { stop_signal = number; }

void display_obey_signal(void) {
  if (stop_signal) {
    signal(stop_signal, SIG_DFL);
    raise(stop_signal);
  }
}

static bool on_terminal(void) {
  return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void display_clear(Display *display) {
  if (display->line_is_open)
    fputs("\r\033[K", stderr);
  display->line_is_open = false;
}

static void show_start(void *context, const Results *results, size_t rows_left) {
  static const char *const devices[] = {"gpu", "device", "cpu"};
  Display *display = context;
  const char *device = NULL;
  for (size_t i = 0; !device && i < G_N_ELEMENTS(devices); i++)
    device = facts_find(results->facts, devices[i]);
  display->rows_done = results->rows->len;
  display->rows_total = results->rows->len + rows_left;
  display->next_progress = g_get_monotonic_time() + (on_terminal() ? FIRST_PROGRESS : LOG_PROGRESS);
  printf("Target %s", or_empty(facts_find(results->facts, "target")));
  if (device)
    printf(" (%s)", device);
  printf(", %zu case%s", display->rows_total, display->rows_total == 1 ? "" : "s");
  if (display->rows_done > 0)
    printf(", %zu of them finished earlier", display->rows_done);
  g_autofree char *heading = terminal_heading();
  printf("\n\n%s", heading);
  for (size_t i = 0; i < results->rows->len; i++) {
    g_autofree char *row = terminal_row(results->rows->pdata[i]);
    fputs(row, stdout);
  }
  fflush(stdout);
}

static void show_row(void *context, const Task *task, const Result *result) {
  (void)task;
  Display *display = context;
  g_autofree char *row = terminal_row(result);
  display_clear(display);
  display->rows_done++;
  fputs(row, stdout);
  fflush(stdout);
}

static bool show_progress(void *context, const Task *task, uint64_t done, uint64_t total) {
  Display *display = context;
  int64_t now = g_get_monotonic_time();
  if (stop_signal || !task || display->rows_total == 0 || now < display->next_progress)
    return !stop_signal;
  g_autoptr(Result) row = task_row(task);
  g_autofree char *title = result_title(row);
  g_autofree char *line = text_line(title, TITLE_WIDTH);
  display_clear(display);
  display->line_is_open = on_terminal();
  display->next_progress = now + (display->line_is_open ? TERMINAL_PROGRESS : LOG_PROGRESS);
  fprintf(stderr, "[%zu/%zu] %s: %.0f%%%s", display->rows_done + 1, display->rows_total, line,
          total > 0 ? 100.0 * (double)MIN(done, total) / (double)total : 0,
          display->line_is_open ? "" : "\n");
  return true;
}

static void show_printed(void *context, const char *text, size_t length) {
  display_clear(context);
  fwrite(text, 1, length, stderr);
}

Observer display_observer(Display *display) {
  static const int stoppers[] = {SIGINT, SIGTERM};
  /* A second signal ends the process at once. One that the caller has ignored stays ignored. */
  struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART | SA_RESETHAND};
  for (size_t i = 0; i < G_N_ELEMENTS(stoppers); i++) {
    struct sigaction earlier;
    if (sigaction(stoppers[i], NULL, &earlier) == 0 && earlier.sa_handler != SIG_IGN)
      sigaction(stoppers[i], &action, NULL);
  }
  *display = (Display){0};
  return (Observer){show_start, show_row, show_progress, show_printed, display};
}
