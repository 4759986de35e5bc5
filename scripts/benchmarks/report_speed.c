/* Times the storing and reporting of a run of invented exhaustive binary32 cases, whose errors are
 * noise in every cell and so pack worse than real ones.
 *
 *   report_speed CASES FOLDER */
#include "reports/reports.h"
#include "reports/writers.h"
#include "tests/support/invented_results.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <time.h>

/* Later cases share the long tables of these, so that ten thousand fit in memory. Reading a run
 * back cannot share, and is timed only up to the second number. */
enum { DISTINCT_CASES = 100, MOST_LOADED = 2000 };

static void table_share(GArray **table, GArray *other) {
  g_array_unref(*table);
  *table = g_array_ref(other);
}

static Results *run_of(size_t count) {
  Results *results = invented_run(NULL);
  for (size_t i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf("function%zu", i);
    Result *row = invented_row(name, "f32", i);
    row->index = results->row_total++;
    g_ptr_array_add(results->rows, row);
    const Result *model = results->rows->pdata[i % DISTINCT_CASES];
    if (model != row) {
      table_share(&row->figures.cells, model->figures.cells);
      table_share(&row->figures.binades, model->figures.binades);
    }
  }
  return results;
}

/* When the step under way began, on the wall and in processor time. */
typedef struct Watch {
  gint64 wall;
  clock_t processor;
} Watch;

static Watch watch_start(void) { return (Watch){g_get_monotonic_time(), clock()}; }

static void lap(Watch *watch, const char *what, size_t bytes) {
  Watch now = watch_start();
  printf("%-26s %7.3f s, processor %7.3f s", what, (double)(now.wall - watch->wall) / 1e6,
         (double)(now.processor - watch->processor) / CLOCKS_PER_SEC);
  if (bytes)
    printf(", %.2f MB", (double)bytes / 1e6);
  putchar('\n');
  *watch = now;
}

static void lines_time(Watch *watch, const Results *results) {
  enum { ROWS = 1000 };
  g_autofree char *line = result_to_line(results->rows->pdata[0]);
  *watch = watch_start();
  for (int i = 0; i < ROWS; i++)
    g_free(result_to_line(results->rows->pdata[0]));
  lap(watch, "1,000 rows to lines", ROWS * strlen(line));
  for (int i = 0; i < ROWS; i++)
    result_free(result_from_line(line, NULL));
  lap(watch, "1,000 rows from lines", 0);
}

static bool steps_time(const Results *results, const char *folder, GError **error) {
  Watch started = watch_start();
  Watch *watch = &started;
  lines_time(watch, results);
  g_autoptr(GString) page = g_string_new("");
  report_html(page, results);
  lap(watch, "report.html, in memory", page->len);
  if (!reports_write(results, folder, error))
    return false;
  lap(watch, "all six reports, on disk", 0);
  if (!results_save(results, folder, error))
    return false;
  lap(watch, "results.json, saved", 0);
  if (results->rows->len > MOST_LOADED)
    return true;
  g_autoptr(Results) loaded = results_load(folder, error);
  lap(watch, "results.json, loaded", 0);
  return loaded != NULL;
}

int main(int argc, char **argv) {
  guint64 count;
  if (argc != 3 || !g_ascii_string_to_unsigned(argv[1], 10, 1, 100000, &count, NULL)) {
    fputs("usage: report_speed CASES FOLDER\n", stderr);
    return 2;
  }
  g_mkdir_with_parents(argv[2], 0777);
  g_autoptr(Results) results = run_of(count);
  g_autoptr(GError) error = NULL;
  printf("%u cases\n", results->rows->len);
  if (steps_time(results, argv[2], &error))
    return 0;
  fprintf(stderr, "%s\n", error->message);
  return 2;
}
