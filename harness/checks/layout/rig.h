/* Runs an array subject on a pool of inputs laid out in a given way, between guard zones, and tells
 * what it did wrong. The results of one plain call are the standard for all others. */
#ifndef ULPSCOPE_RIG_H
#define ULPSCOPE_RIG_H

#include "harness/subjects/subject.h"
#include "reference/outcome.h"

/* The length of the plain call: whole vectors and blocks, and several times the pool. */
enum { PLAIN_LENGTH = 4096, POOL_INPUTS = 1021 };

/* Where an array's elements lie, in elements from an aligned address. */
typedef struct Placement {
  int64_t offset, row_stride, column_stride;
} Placement;

typedef struct Arrangement {
  size_t rows, columns;
  Placement inputs, output;
  bool in_place; /* the output is the input `shared`, and is placed like it */
  int shared;
} Arrangement;

typedef enum HarmKind {
  HARM_NONE,
  HARM_REFUSED,   /* the call reported a failure */
  HARM_BEFORE,    /* it wrote before the output, */
  HARM_BETWEEN,   /* between its elements, */
  HARM_AFTER,     /* or after it */
  HARM_INPUT,     /* it changed an input array */
  HARM_UNWRITTEN, /* it left elements as they were */
  HARM_UNSTEADY,  /* two calls that differ only in the output's old contents disagree */
  HARM_DIFFERENT, /* a result is not that of the plain call */
} HarmKind;

typedef struct Harm {
  HarmKind kind;
  size_t count;      /* of elements; for a write outside the output, how many bytes away */
  size_t element;    /* the first one, counted row by row; for HARM_INPUT, the argument */
  Point point;       /* that element's input, its result, and the plain call's as `expected` */
  char refusal[200]; /* the subject's message */
} Harm;

typedef struct Rig Rig;

/* Makes the plain call. `pool` is as from inputs_new and not empty. The rig borrows what it is
 * given, and the caller frees it. */
Rig *rig_new(Subject *subject, const Measure *measure, const GArray *pool, GError **error);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* One row of elements side by side, from aligned addresses. */
Arrangement arrangement_plain(size_t length);

/* Fails only if the subject's memory can no longer be used, as after a fault on a GPU. */
bool rig_try(Rig *rig, const Arrangement *arrangement, Harm *harm, GError **error);

#endif
