/* Breeds large errors from smaller ones, among a few million neighbouring binary64 inputs.
 *
 * Over so short a stretch every intermediate value of an implementation is linear in the input, and
 * so each of its rounding errors is a sawtooth. A large error is an input at which many teeth are
 * near their tips. If p, q and r are such inputs, then going from p to q moves each tooth by nearly
 * a whole period, and r + q - p is likely to be another, with about the error e(r) + e(q) - e(p).
 * A colony keeps its worst inputs and tries such sums. It reaches what a hundred times as many
 * random inputs would. */
#ifndef ULPSCOPE_SEARCH_COLONY_H
#define ULPSCOPE_SEARCH_COLONY_H

#include "harness/inputs/builder.h"
#include "harness/inputs/search.h"
#include "harness/inputs/search_pool.h"

enum {
  COLONY_GENERATIONS = 26, /* by then it has spread as far as values stay linear */
  COLONY_BROOD = 3072,
  COLONY_FOUNDERS = 4 * COLONY_BROOD,
  COLONY_POINTS = COLONY_FOUNDERS + (COLONY_GENERATIONS - 1) * COLONY_BROOD, /* at most */
};

typedef struct Colonies Colonies;

/* Founds up to `count` colonies near the candidates of a pool that suit one. The layout is
 * borrowed. The caller frees the colonies. */
Colonies *colonies_new(const Layout *layout, const GArray *pool, guint count, Random *random);
void colonies_free(Colonies *colonies);

/* Adds every colony's next generation to an empty plan; false after the last. */
bool colonies_breed(Colonies *colonies, Builder *builder);

/* Takes the outcomes of that plan's runs. */
void colonies_learn(Colonies *colonies, const RunOutcome *outcomes);

/* Appends each colony's worst input to a pool. */
void colonies_harvest(const Colonies *colonies, GArray *pool);

#endif
