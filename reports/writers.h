/* The files of a run, each as a function that appends its whole text. */
#ifndef ULPSCOPE_WRITERS_H
#define ULPSCOPE_WRITERS_H

#include "harness/results/result.h"

void results_csv(GString *out, const Results *results);
void binades_csv(GString *out, const Results *results);
void special_values_csv(GString *out, const Results *results);
void junit_xml(GString *out, const Results *results);
void summary_markdown(GString *out, const Results *results);
void report_html(GString *out, const Results *results);

#endif
