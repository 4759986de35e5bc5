/* Targets, and how a user's description of a subject becomes one that runs. */
#ifndef ULPSCOPE_SUBJECTS_H
#define ULPSCOPE_SUBJECTS_H

#include "harness/subjects/subject.h"
#include "reference/problem.h"

/* At most one of impl, expr, symbol and kernel is set; none means the standard library. */
typedef struct SubjectSpec {
  const char *target; /* "cpu", "cuda", "cuda:1" */
  const char *impl;
  const char *expr;
  const char *const *includes; /* NULL-terminated, or NULL */
  const char *flags;           /* split as a shell would, but never given to one */
  const char *lib, *symbol;
  const char *kernel;
} SubjectSpec;

/* "cuda" where a GPU is found, else "cpu". Asking may start the driver, which a forked child then
 * cannot use. */
const char *target_default(void);

/* Starts compiling a subject in the background, so that subject_open finds it ready. It copies what
 * it needs; subject_open reports any error. */
void subject_prepare(const SubjectSpec *spec, const Problem *problem);

/* The caller closes the subject. */
Subject *subject_open(const SubjectSpec *spec, const Problem *problem, GError **error);

#endif
