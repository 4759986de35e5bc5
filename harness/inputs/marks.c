#include "harness/inputs/marks.h"

#include "reference/notables.h"

enum {
  /* Binades that get every count of trailing zeros: up to where all values are whole and past the
   * widest integer, and down to where the small formats turn subnormal. */
  LADDER_LOWEST = -16,
  LADDER_HIGHEST = 64,
  /* Binades that get every short fraction, which takes in the halves up to 256. */
  SHORT_LOWEST = -4,
  SHORT_HIGHEST = 9,
  BUDGET_DIVISOR = 8, /* the marks take at most this part of the budget */
  SLOW_THINNING = 16,
};

static void add_with_neighbours(GArray *codes, Span binade, uint64_t code) {
  for (int offset = -1; offset <= 1; offset++) {
    uint64_t near = code + (uint64_t)(int64_t)offset;
    if (binade.first <= near && near <= binade.last)
      g_array_append_val(codes, near);
  }
}

/* A power of two past the binade's start is a tie that rounds down to even, for some narrower
 * format or for rounding to a whole number; as far before its end is one that carries all the way
 * up. */
static void add_patterns(GArray *codes, const Format *format, Span binade, bool holds_notable) {
  g_array_append_val(codes, binade.first);
  g_array_append_val(codes, binade.last);
  Span whole = binade_around(format, binade.first);
  int bits = floor_log2((whole.last - whole.first) | 1) + 1;
  uint64_t size = (uint64_t)1 << bits;
  uint64_t start = whole.first & ~(size - 1);
  int exponent = binade_exponent(format, binade.first);
  if (holds_notable || (LADDER_LOWEST <= exponent && exponent <= LADDER_HIGHEST)) {
    for (uint64_t step = 1; step < size; step *= 2) {
      add_with_neighbours(codes, binade, start + step);
      add_with_neighbours(codes, binade, start + size - step);
    }
  }
  if (SHORT_LOWEST <= exponent && exponent <= SHORT_HIGHEST) {
    uint64_t step = MAX(size >> CLAMP(exponent + 1, 4, 8), 1);
    for (uint64_t offset = step; offset < size; offset += step)
      add_with_neighbours(codes, binade, start + offset);
  }
}

/* Keeps each code from `from` on with the given chance, and no more than `most` of them. */
static void thin(GArray *codes, guint from, double chance, uint64_t most, Random *random) {
  guint kept = from;
  for (guint i = from; i < codes->len && kept - from < most; i++)
    if (random_fraction(random) < chance)
      g_array_index(codes, uint64_t, kept++) = g_array_index(codes, uint64_t, i);
  g_array_set_size(codes, kept);
}

static void add_certain(GArray *codes, const Domain *domain, const GArray *notables) {
  for (guint i = 0; i < notables->len; i++)
    if (domain_holds(domain, g_array_index(notables, Notable, i).code))
      g_array_append_val(codes, g_array_index(notables, Notable, i).code);
  /* These are the ends of the range, and a signalling and a quiet NaN of each sign. */
  for (guint i = 0; i < domain->classes->len; i++) {
    Span class = span_at(domain->classes, i);
    g_array_append_val(codes, class.first);
    g_array_append_val(codes, class.last);
  }
}

GArray *marks_find(const Layout *layout, const GArray *notables, Random *random) {
  const Domain *domain = &layout->domains[0];
  g_autofree bool *holds_notable = g_new0(bool, domain->binades->len);
  for (guint i = 0; i < notables->len; i++) {
    const Notable *notable = &g_array_index(notables, Notable, i);
    int binade = spans_find(domain->binades, notable->code);
    if (binade >= 0 && notable->offset == 0)
      holds_notable[binade] = true;
  }
  GArray *codes = codes_new();
  for (guint i = 0; i < domain->binades->len; i++) {
    Span binade = span_at(domain->binades, i);
    guint from = codes->len;
    if (code_is_ordinary(domain->format, binade.first))
      add_patterns(codes, domain->format, binade, holds_notable[i]);
    if (layout_is_slow(layout, &(Box){{binade.first}, {binade.last}}))
      thin(codes, from, 1.0 / SLOW_THINNING, UINT64_MAX, random);
  }
  uint64_t most = layout->budget / BUDGET_DIVISOR;
  if (codes->len > most)
    thin(codes, 0, (double)most / codes->len, most, random);
  add_certain(codes, domain, notables);
  codes_sort(codes);
  return codes;
}
