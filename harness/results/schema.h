/* The members of results.json, for reading and writing alike. */
#ifndef ULPSCOPE_SCHEMA_H
#define ULPSCOPE_SCHEMA_H

#include "harness/results/mapping.h"
#include "harness/results/result.h"

/* Rises when a member changes its meaning or a packed table its columns. */
enum { RESULTS_VERSION = 1 };

/* Everything of a run but its rows. */
void map_run(Node *node, Results *results);
void map_result(Node *node, Result *result);

/* Parts of a row that the HTML pages hold in the same form. */
void map_point_table(Node *node, const char *key, GArray *points);
void map_special_table(Node *node, GArray *table);
void map_intervals(Node *node, GArray *intervals);

#endif
