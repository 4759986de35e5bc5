/* The commands that run subjects. */
#include "harness/cli/commands.h"
#include "harness/cli/display.h"
#include "harness/results/result_text.h"
#include "reports/escape.h"

#include <inttypes.h>
#include <stdio.h>

bool add_operands(Description *request, const char *option, char **operands, GError **error) {
  for (; *operands; operands++)
    if (!description_set(request, option, *operands, error))
      return false;
  return true;
}

int present_run(const Finished *finished, GError **error) {
  int status = present_results(finished->results, finished->folder, error);
  if (finished->baseline && !*error)
    accept_results(finished->results, finished->baseline, error);
  return status;
}

int command_run(Description *request, char **operands, GError **error) {
  if (!add_operands(request, "function", operands, error))
    return STATUS_NOT_DONE;
  Display display;
  Observer observer = display_observer(&display);
  g_autoptr(Finished) finished = run_request(request, true, &observer, error);
  display_clear(&display);
  return finished ? present_run(finished, error) : STATUS_NOT_DONE;
}

static void print_value(const char *label, const Format *format, uint64_t code) {
  printf("  %-9s %-26s %-24s bits 0x%0*" PRIx64 "\n", label, format_decimal(format, code).text,
         format_is_float(format) ? format_hex(format, code).text : "", (format->bits + 3) / 4,
         code);
}

static void print_point(const Problem *problem, const Point *point) {
  static const char *const names[MAX_ARGUMENTS] = {"x", "y", "z", "w"};
  const Measure *measure = &problem->measure;
  for (int a = 0; a < measure->arity; a++)
    print_value(names[a], &measure->inputs[a], point->input[a]);
  print_value("got", &measure->output, point->got);
  if (point->outcome == OUTCOME_UNJUDGED || point->outcome == OUTCOME_UNDECIDED) {
    printf("  %-9s %s\n", "expected",
           point->outcome == OUTCOME_UNJUDGED ? "unspecified" : "undecided");
    return;
  }
  g_autofree char *exact = measure_exact_text(problem, point->input);
  printf("  %-9s %s\n", "exact", exact);
  print_value("expected", &measure->output, point->expected);
  if (outcome_is_mismatch(point->outcome))
    printf("  %-9s special mismatch: %s\n", "error", outcome_text(point->outcome));
  else
    printf("  %-9s %s ULP, %" PRIu64 " step%s\n", "error",
           rank_text(point->rank, SHOWN_DIGITS).text, point->steps, point->steps == 1 ? "" : "s");
}

static void show_nothing(void *context, const Results *results, size_t rows_left) {
  (void)context;
  (void)results;
  (void)rows_left;
}

static void show_evaluation(void *context, const Task *task, const Result *result) {
  (void)context;
  g_autofree char *title = result_title(result);
  g_autofree char *line = text_line(title, SIZE_MAX);
  printf("%s%s\n", task->index > 0 ? "\n" : "", line);
  if (result->figures.retried->len > 0)
    print_point(task->tested->problem, &g_array_index(result->figures.retried, Point, 0));
  for (size_t i = 0; i < result->rules->len; i++) {
    const RuleRecord *rule = &g_array_index(result->rules, RuleRecord, i);
    g_autofree char *limits = limits_text(rule);
    printf("  %-9s %s%s%s\n", "limit", limits, rule->source ? ", from " : "",
           or_empty(rule->source));
  }
  bool failed = result->verdict == VERDICT_FAIL;
  printf("  %-9s %s%s%s\n", "verdict", verdict_name(result->verdict), failed ? ": " : "",
         failed ? result->reason : "");
  fflush(stdout);
  if (result->verdict == VERDICT_ERROR)
    fprintf(stderr, "ulpscope: %s\n", result->reason);
}

int command_eval(Description *request, char **operands, GError **error) {
  if (!description_set(request, "function", operands[0], error) ||
      !add_operands(request, "at", operands + 1, error))
    return STATUS_NOT_DONE;
  Display display;
  Observer observer = display_observer(&display);
  observer.began = show_nothing;
  observer.finished = show_evaluation;
  g_autoptr(Finished) finished = run_request(request, false, &observer, error);
  return finished ? verdict_status(finished->results) : STATUS_NOT_DONE;
}
