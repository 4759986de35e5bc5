#include "reports/reports.h"

#include "harness/results/output.h"
#include "reports/writers.h"

bool reports_write(const Results *results, const char *folder, GError **error) {
  static const struct {
    const char *name;
    void (*write)(GString *out, const Results *results);
  } files[] = {
      {"results.csv", results_csv},
      {"junit.xml", junit_xml},
      {"summary.md", summary_markdown},
      {"binades.csv", binades_csv},
      {"special_values.csv", special_values_csv},
  };
  g_autoptr(GString) text = g_string_new("");
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    files[i].write(g_string_truncate(text, 0), results);
    if (!output_save(text, folder, files[i].name, error))
      return false;
  }
  return true;
}
