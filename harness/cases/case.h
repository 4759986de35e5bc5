/* One case: a function, its formats, one of its outputs, a subject and inputs. */
#ifndef ULPSCOPE_CASE_H
#define ULPSCOPE_CASE_H

#include "harness/cases/description.h"
#include "harness/inputs/plan.h"
#include "harness/subjects/subjects.h"

/* Everything in a case belongs to it. */
typedef struct Case {
  Description *description; /* with one value where there was a list */
  Problem *problem;
  SubjectSpec subject;
  Sampling sampling;
  char *impl, *variant;
  GStrv includes;
  char *flags;
} Case;

/* Appends every case that a description's lists make to an array, whose owner frees them. Runs
 * nothing and starts no driver. */
bool cases_expand(const Description *description, const char *default_target, GPtrArray *cases,
                  GError **error);

void case_free(Case *tested);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Case, case_free)

/* The same in three steps, for a description without lists. Each needs the one before it. */
Case *case_new(const Description *description, int output, GError **error);
bool case_check_subject(const Case *tested, GError **error);
bool case_read_inputs(Case *tested, GError **error);

/* The inputs that a clause names by `range` or `at`, for each argument. */
bool clause_where(const Description *clause, const Measure *measure, Range *where, GError **error);

/* The input that `at` or `example` names, as MAX_ARGUMENTS codes. */
bool description_input(const Description *description, OptionId id, const Measure *measure,
                       uint64_t *input, GError **error);

/* A target's name without its device, which the caller frees. */
char *target_kind(const char *target);

#endif
