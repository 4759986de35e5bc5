#include "harness/api/results.h"

#include "harness/api/visit.h"
#include "harness/gate/baseline.h"
#include "harness/gate/journal.h"
#include "harness/gate/verdict.h"
#include "reports/account.h"
#include "reports/reports.h"

struct ulpscope_results {
  Results *results;
  ulpscope_row *rows;
  const char *text;
  GPtrArray *kept; /* blocks that the rows point to */
};

static void *keep(ulpscope_results *handle, void *block) {
  g_ptr_array_add(handle->kept, block);
  return block;
}

static ulpscope_value publish_value(const Format *format, uint64_t code) {
  ulpscope_value value = {.bits = code, .is_float = format_is_float(format)};
  g_strlcpy(value.text, value_text(format, code).text, sizeof value.text);
  value.number = format_is_nan(format, code) ? NAN : g_ascii_strtod(value.text, NULL);
  return value;
}

static const ulpscope_point *publish_point(ulpscope_results *handle, const Measure *measure,
                                           const Point *point) {
  ulpscope_point *shown = keep(handle, g_new0(ulpscope_point, 1));
  for (int a = 0; a < measure->arity; a++)
    shown->inputs[a] = publish_value(&measure->inputs[a], point->input[a]);
  shown->got = publish_value(&measure->output, point->got);
  shown->expected = publish_value(&measure->output, point->expected);
  shown->ulp = outcome_is_ranked(point->outcome) ? (double)rank_ulps(point->rank) : NAN;
  shown->steps = point->steps;
  shown->text = keep(handle, point_text(measure, point));
  return shown;
}

static ulpscope_row publish_row(ulpscope_results *handle, const Result *result) {
  const Figures *figures = &result->figures;
  const char **findings = keep(handle, g_new0(const char *, result->findings->len + 1));
  for (size_t i = 0; i < result->findings->len; i++)
    findings[i] = result->findings->pdata[i];
  const Point *worst = result_worst(result);
  ulpscope_row row = {
      .function = or_empty(result->function),
      .output = or_empty(result->output),
      .dtype = or_empty(result->dtype),
      .out_dtype = result->measure.output.name,
      .target = or_empty(result->target),
      .impl = or_empty(result->impl),
      .variant = or_empty(result->variant),
      .coverage = result->swept ? coverage_names[figures->coverage] : "",
      .verdict = verdict_name(result->verdict),
      .reason = or_empty(result->reason),
      .change = change_names[result->change],
      .arity = result->measure.arity,
      .points = figures->counts.points,
      .max_steps = worst ? figures->most_steps.steps : 0,
      .misrounded = figures->counts.misrounded,
      .special_mismatches = counts_mismatches(&figures->counts),
      .fingerprint = figures->fingerprint,
      .mean_ulp = result->swept && figures->has_means ? figures->mean : NAN,
      .seconds = result->seconds,
      .worst = worst ? publish_point(handle, &result->measure, worst) : NULL,
      .findings = findings,
  };
  row.max_ulp = worst ? row.worst->ulp : NAN;
  if (result->swept && figures->breach.found)
    row.failure = publish_point(handle, &result->measure, &figures->breach.point);
  return row;
}

ulpscope_results *results_publish(Results *results) {
  ulpscope_results *handle = g_new0(ulpscope_results, 1);
  handle->results = results;
  handle->kept = g_ptr_array_new_with_free_func(g_free);
  handle->rows = keep(handle, g_new0(ulpscope_row, results->rows->len));
  g_autofree char *heading = terminal_heading();
  GString *text = g_string_new(heading);
  for (size_t i = 0; i < results->rows->len; i++) {
    handle->rows[i] = publish_row(handle, results->rows->pdata[i]);
    g_autofree char *line = terminal_row(results->rows->pdata[i]);
    g_string_append(text, line);
  }
  g_autofree char *summary = terminal_summary(results);
  handle->text = keep(handle, g_string_free(g_string_append(text, summary), false));
  return handle;
}

ulpscope_results *ulpscope_results_load(const char *path) {
  Visit visit = visit_begin(0);
  Results *results = results_load(path, &visit.error);
  ulpscope_results *handle = results ? results_publish(results) : NULL;
  visit_end(&visit);
  return handle;
}

void ulpscope_results_free(ulpscope_results *results) {
  if (!results)
    return;
  results_free(results->results);
  g_ptr_array_unref(results->kept);
  g_free(results);
}

size_t ulpscope_results_count(const ulpscope_results *results) {
  return results->results->rows->len;
}

const ulpscope_row *ulpscope_results_row(const ulpscope_results *results, size_t index) {
  if (index < ulpscope_results_count(results))
    return &results->rows[index];
  error_remember(g_error_new(ULPSCOPE_ERROR, 0, "there is no row %zu", index));
  return NULL;
}

const char *ulpscope_results_verdict(const ulpscope_results *results) {
  Totals totals = totals_of(results->results);
  return verdict_name(totals_verdict(&totals));
}

int ulpscope_results_status(const ulpscope_results *results) {
  return verdict_status(results->results);
}

const char *ulpscope_results_text(const ulpscope_results *results) { return results->text; }

bool ulpscope_results_write(const ulpscope_results *results, const char *folder) {
  Visit visit = visit_begin(0);
  if (folder_make(folder, &visit.error) && results_save(results->results, folder, &visit.error))
    reports_write(results->results, folder, &visit.error);
  return visit_end(&visit);
}

bool ulpscope_results_accept(const ulpscope_results *results, const char *path) {
  Visit visit = visit_begin(0);
  g_autoptr(Baseline) baseline = baseline_from_results(results->results, &visit.error);
  if (baseline && baseline_check_path(path, &visit.error))
    baseline_save(baseline, path, &visit.error);
  return visit_end(&visit);
}
