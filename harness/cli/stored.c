/* The commands that work on stored results. */
#include "harness/cli/commands.h"
#include "harness/gate/journal.h"
#include "harness/gate/merge.h"
#include "harness/results/result_text.h"
#include "harness/run/run.h"
#include "reports/escape.h"
#include "reports/reports.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool streams_are_one(void) {
  struct stat out;
  struct stat err;
  return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
         out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

/* The summary has them too, but whoever keeps only the error stream must learn the cause. */
static void repeat_errors(const Results *results) {
  for (size_t i = 0; i < results->rows->len && !streams_are_one(); i++) {
    const Result *row = results->rows->pdata[i];
    if (row->verdict != VERDICT_ERROR)
      continue;
    g_autofree char *title = result_title(row);
    g_autofree char *message = g_strdup_printf("%s: %s", title, or_empty(row->reason));
    g_autofree char *clean = g_strchomp(text_clean(message));
    fprintf(stderr, "ulpscope: %s\n", clean);
  }
}

int present_results(const Results *results, const char *folder, GError **error) {
  g_autofree char *summary = terminal_summary(results);
  fputs(summary, stdout);
  fflush(stdout);
  repeat_errors(results);
  if (!reports_write(results, folder, error))
    return STATUS_NOT_DONE;
  g_autofree char *report = g_build_filename(folder, "report.html", NULL);
  printf("Report: %s\n", report);
  return verdict_status(results);
}

static int present_table(const Results *results, const char *folder, GError **error) {
  g_autofree char *heading = terminal_heading();
  fputs(heading, stdout);
  for (size_t i = 0; i < results->rows->len; i++) {
    g_autofree char *row = terminal_row(results->rows->pdata[i]);
    fputs(row, stdout);
  }
  return present_results(results, folder, error);
}

static const char *out_folder(const Description *request, GError **error) {
  const char *folder = description_text(request, OPTION_OUT);
  if (!folder)
    fail_with(error, "--out DIR is needed");
  return folder;
}

int command_merge(Description *request, char **operands, GError **error) {
  const char *folder = out_folder(request, error);
  g_autoptr(Results) results = folder ? merge_shards((const char *const *)operands, error) : NULL;
  if (!results || !folder_make(folder, error) || !results_save(results, folder, error))
    return STATUS_NOT_DONE;
  return present_table(results, folder, error);
}

/* Writing reports checks nothing, so the run's own status is not repeated. */
int command_report(Description *request, char **operands, GError **error) {
  (void)request;
  const char *path = *operands ? *operands : DEFAULT_FOLDER;
  g_autoptr(Results) results = results_load(path, error);
  g_autofree char *folder =
      g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
  if (results)
    present_table(results, folder, error);
  return STATUS_PASSED;
}

int command_compare(Description *request, char **operands, GError **error) {
  const char *folder = out_folder(request, error);
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
  for (char **path = operands; *path && !*error; path++) {
    Results *results = results_load(*path, error);
    if (results)
      g_ptr_array_add(runs, results);
  }
  if (*error || !folder_make(folder, error))
    return STATUS_NOT_DONE;
  g_autofree char *table = comparison_write(
      (Results *const *)runs->pdata, (const char *const *)operands, runs->len, folder, error);
  g_autofree char *report = g_build_filename(folder, "comparison.html", NULL);
  if (table)
    printf("%sReport: %s\n", table, report);
  return STATUS_PASSED;
}

bool accept_results(const Results *results, const char *path, GError **error) {
  g_autoptr(Baseline) baseline = baseline_from_results(results, error);
  g_autoptr(Baseline) earlier = baseline ? baseline_load(path, NULL) : NULL;
  if (!baseline || !baseline_save(baseline, path, error))
    return false;
  printf("Baseline: %s now holds %u case%s", path, baseline->rows->len,
         baseline->rows->len == 1 ? "" : "s");
  if (earlier && earlier->rows->len != baseline->rows->len)
    printf(" (it held %u)", earlier->rows->len);
  putchar('\n');
  return true;
}

int command_accept(Description *request, char **operands, GError **error) {
  const char *path = description_text(request, OPTION_BASELINE);
  if (!path) {
    fail_with(error, "--baseline FILE is needed");
    return STATUS_NOT_DONE;
  }
  g_autoptr(Results) results = results_load(*operands ? *operands : DEFAULT_FOLDER, error);
  return results && accept_results(results, path, error) ? STATUS_PASSED : STATUS_NOT_DONE;
}
