/* The program's run, with its tasks done in the calling process in place of a worker. */
#include "harness/run/run.h"
#include "harness/api/request.h"
#include "harness/api/results.h"
#include "harness/gate/facts.h"
#include "reports/reports.h"

typedef struct Session {
  const ulpscope_request *request;
  const Habits *callers;
  ulpscope_progress progress;
  bool cancelled;
} Session;

static bool watch(void *context, uint64_t done, uint64_t total) {
  Session *session = context;
  if (!session->request->watcher || session->cancelled)
    return !session->cancelled;
  session->progress.done = done;
  session->progress.total = total;
  Habits own = habits_swap(session->callers);
  session->cancelled = !session->request->watcher(&session->progress);
  habits_swap(&own);
  return !session->cancelled;
}

/* Describing a target starts other programs, which takes longer than a small case. */
static bool add_target_facts(GArray *facts, const char *target, GError **error) {
  static GMutex lock;
  static GHashTable *described;
  if (!target_check(target, error))
    return false;
  g_mutex_lock(&lock);
  if (!described)
    described = g_hash_table_new(g_str_hash, g_str_equal);
  GArray *known = g_hash_table_lookup(described, target);
  if (!known) {
    known = facts_new();
    target_describe(target, known);
    g_hash_table_insert(described, g_strdup(target), known);
  }
  facts_extend(facts, known);
  g_mutex_unlock(&lock);
  return true;
}

static Result *run_task(Session *session, const Task *task, GError **error) {
  Subject *subject = NULL;
  if (session->request->description->supplied && task_sweeps(task)) {
    subject = callback_open(&session->request->callback, task->tested, session->callers, error);
    if (!subject)
      return NULL;
  }
  g_autoptr(Result) result = watch(session, 0, 1) ? task_run(task, subject, watch, session) : NULL;
  bool answered = !subject || callback_check(subject, error);
  if (subject)
    subject->close(subject);
  if (!answered || (session->cancelled && !fail_with(error, "the run was cancelled")))
    return NULL;
  /* No command can run a callback again. */
  if (result && subject) {
    g_clear_pointer(&result->options, g_strfreev);
    g_clear_pointer(&result->replay_options, g_strfreev);
  }
  return g_steal_pointer(&result);
}

static bool execute(Work work, const Overseer *overseer, void *context, GError **error) {
  Session *session = context;
  g_autoptr(GArray) facts = facts_new();
  for (size_t i = 0; i < work.targets->len; i++)
    if (!add_target_facts(facts, work.targets->pdata[i], error))
      return false;
  facts_extend(facts, session->request->facts);
  if (!overseer->ready(overseer->context, facts, error))
    return false;
  session->progress.rows = work.count;
  for (size_t i = 0; i < work.count; i++) {
    session->progress.row = i;
    Result *result = run_task(session, work.tasks[i], error);
    if (!result)
      return false;
    g_autofree char *line =
        session->request->description->settings[OPTION_OUT] ? result_to_line(result) : NULL;
    if (!overseer->finished(overseer->context, work.tasks[i], result, line, error))
      return false;
  }
  return true;
}

static void ignore_start(void *context G_GNUC_UNUSED, const Results *results G_GNUC_UNUSED,
                         size_t rows_left G_GNUC_UNUSED) {}

static void ignore_row(void *context G_GNUC_UNUSED, const Task *task G_GNUC_UNUSED,
                       const Result *result G_GNUC_UNUSED) {}

static Finished *run_and_report(const ulpscope_request *request, Visit *visit) {
  const Description *description = request->description;
  if (!request_check_options(request, &visit->error))
    return NULL;
  Session session = {request, &visit->callers, .progress.context = request->watcher_context};
  Observer observer = {.began = ignore_start, .finished = ignore_row, .context = &session};
  bool stores = description->settings[OPTION_OUT] != NULL;
  bool asks_driver = !description->supplied && !description->settings[OPTION_TARGET];
  g_autoptr(Finished) finished =
      run_request_by(execute, description, asks_driver ? target_default() : "cpu", stores,
                     &observer, &visit->error);
  if (finished && stores && !reports_write(finished->results, finished->folder, &visit->error))
    return NULL;
  return g_steal_pointer(&finished);
}

ulpscope_results *ulpscope_run(const ulpscope_request *request) {
  Visit visit = visit_begin((int)description_number(request->description, OPTION_THREADS, 0));
  g_autoptr(Finished) finished = run_and_report(request, &visit);
  ulpscope_results *results =
      finished ? results_publish(g_steal_pointer(&finished->results)) : NULL;
  if (!visit_end(&visit))
    return NULL;
  if (results && finished->baseline && !ulpscope_results_accept(results, finished->baseline))
    g_clear_pointer(&results, ulpscope_results_free);
  return results;
}
