/* report.html. */
#include "reports/account.h"
#include "reports/html/page.h"
#include "reports/writers.h"

static void case_lines(GString *out, size_t index, const void *context) {
  const Results *results = context;
  const Result *result = results->rows->pdata[index];
  size_t start = out->len;
  size_t budget = page_budget(results->rows->len);
  page_line(out, entry_json(result));
  page_line(out, detail_json(result, budget - MIN(out->len - start, budget / 2)));
}

void report_html(GString *out, const Results *results) {
  Totals totals = totals_of(results);
  g_autoptr(GPtrArray) caveats = run_caveats(results, &totals);
  json_t *head = json_pack("{ss so so so so so}", "verdict", verdict_name(totals_verdict(&totals)),
                           "started", json_text(results->started), "points",
                           json_count(totals.points), "seconds", json_finite(totals.seconds),
                           "caveats", json_texts(caveats), "facts", facts_json(results));
  page_write(out, PAGE_REPORT, head, results->rows->len, case_lines, results);
}
