/* The judge on the host, built once for each instruction set and picked at run time. */
#ifndef ULPSCOPE_HOST_JUDGE_H
#define ULPSCOPE_HOST_JUDGE_H

#include "kernels/careful.h"

/* Host blocks are small, so that their buffers stay in the cache. */
enum { HOST_BLOCK_POINTS = 1 << 13 };

/* One block's work. The judge writes everything that is not const. */
typedef struct Hearing {
  const Brief *brief;
  const Pattern *pattern;
  const uint64_t *list;
  const Tile *tile; /* or NULL */
  const Block *block;
  const void *outputs;
  int keep; /* how many contenders to name by key */
  Tally *tally;
  Contender *contenders; /* keep + 1 of them; left alone for a quick block */
  uint64_t *histogram;   /* added to */
  CloseCall *close;      /* room for the whole block; `block` is left for the caller to set */
} Hearing;

typedef struct HostJudge {
  const char *name;
  /* Writes a block's inputs, and repeats the last of them up to `padded`. */
  void (*generate)(const Measure *measure, const Pattern *pattern, const uint64_t *list,
                   const Block *block, void *const *inputs, uint32_t padded);
  void (*judge)(const Hearing *hearing);
  /* Judges one point by a tile, or if that is NULL by the twin. */
  Judgement (*point)(const Brief *brief, const Tile *tile, const uint64_t *input, uint64_t got);
} HostJudge;

/* The builds that this processor can run, the fastest first, ending in NULL. All give the same
 * figures. */
const HostJudge *const *host_judges(void);

#endif
