/* What a sweep measured. Every Point here comes from MPFR. Arrays belong to the figures. */
#ifndef ULPSCOPE_FIGURES_H
#define ULPSCOPE_FIGURES_H

#include "harness/inputs/plan.h"
#include "kernels/histogram.h"

enum { WORST_POINTS = 10, MISMATCH_INTERVALS = 16 };

typedef struct Counts {
  uint64_t points; /* judged: measured, matched or a special mismatch */
  uint64_t misrounded;
  uint64_t mismatches[MISMATCH_KINDS];
  uint64_t unjudged;  /* unspecified results; not among `points` */
  uint64_t undecided; /* MPFR could not tell; not among `points`, and never a pass */
} Counts;

static inline uint64_t counts_mismatches(const Counts *counts) {
  uint64_t total = 0;
  for (int kind = 0; kind < MISMATCH_KINDS; kind++)
    total += counts->mismatches[kind];
  return total;
}

typedef struct BinadeFigures {
  uint64_t first, last; /* codes of the first argument */
  Counts counts;
  uint64_t fingerprint;
  uint64_t max_steps;
  bool has_worst; /* false if no point was measured or matched */
  Point worst;
} BinadeFigures;

/* One cell of the plot. */
typedef struct CellFigures {
  uint64_t first[2], last[2]; /* codes of the first two arguments */
  uint64_t points, misrounded, mismatches, unjudged;
  Rank rank; /* the largest error, good to the screen's error */
} CellFigures;

/* Inputs that follow each other among those tried, and all have one kind of special mismatch. With
 * several arguments an interval is a single input. */
typedef struct MismatchInterval {
  Outcome kind;
  uint64_t count;
  Point first, last;
} MismatchInterval;

typedef struct TableRow {
  const char *label; /* static or interned */
  int offset;        /* as in Notable */
  Point point;
} TableRow;

/* The lowest input, outside every waiver, that breaks a rule or is a special mismatch. */
typedef struct Breach {
  bool found;
  int rule; /* its index; -1 for a special mismatch */
  Point point;
} Breach;

typedef enum ScreenKind { SCREEN_MPFR, SCREEN_TILE, SCREEN_WAVE, SCREEN_TWIN } ScreenKind;
enum { SCREEN_KINDS = SCREEN_TWIN + 1 };

/* How the figures were reached. It varies with the target and with --reference. */
typedef struct Method {
  uint64_t points[SCREEN_KINDS];
  uint64_t tiles, close_calls, audited, demoted;
} Method;

typedef struct Figures {
  Coverage coverage;
  Counts counts;
  uint64_t skipped;
  uint64_t fingerprint;
  uint64_t inputs_fingerprint; /* equal for two cases only if they tried the same inputs */
  /* Of a search's options: with equal ones, one subject gives one result. Otherwise 0. */
  uint64_t search_fingerprint;
  int worst_count;
  Point worst[WORST_POINTS]; /* worst first */
  Point most_steps;          /* valid if worst_count > 0 */
  bool has_means;            /* false if nothing was measured, or an error exceeds MEAN_CAP */
  double mean, signed_mean;
  uint64_t histogram[HISTOGRAM_BINS]; /* of the measured points */
  GArray *binades;                    /* BinadeFigures */
  GArray *cells;                      /* CellFigures, none empty */
  GArray *intervals;                  /* MismatchInterval, by kind and then by input */
  GArray *table;                      /* TableRow */
  GArray *retried;                    /* Point: the request's `retry` inputs, tallied apart */
  Breach breach;
  GArray *waived; /* Breach, one a waiver: the lowest failing input that it covers, if any */
  Method method;
} Figures;

void figures_init(Figures *figures);
void figures_clear(Figures *figures);

#endif
