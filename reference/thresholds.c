#include "reference/thresholds.h"

#include "reference/definition.h"
#include "reference/formats.h"

/* Besides the levels, these are searched for in formulas, whose entries list no landmarks. */
enum { CHANGE_OF_SIGN = LEVEL_COUNT, END_OF_DOMAIN, SEARCH_COUNT };

typedef struct Probe {
  uint64_t code;
  long double value; /* 0 or infinite also where it is merely beyond this type's range */
  bool special;      /* exactly 0, infinite or NaN */
} Probe;

long double threshold_level(const Measure *measure, Level level) {
  const Format *format = &measure->output;
  bool nearest = measure->rounding == ROUND_NEAREST || measure->rounding == ROUND_AWAY;
  if (level == LEVEL_OVERFLOW)
    return format_value(format, format->largest) +
           ldexpl(nearest, format->emax - format->precision);
  return ldexpl(1, level == LEVEL_SUBNORMAL ? format->emin
                                            : format->emin - format->precision + !nearest);
}

const char *threshold_label(Level level) {
  static const char *const LABELS[] = {"overflow threshold", "threshold of subnormal results",
                                       "underflow threshold"};
  return LABELS[level];
}

static Probe probe_at(const Problem *problem, uint64_t code) {
  LOCAL_ENCLOSURE(value, problem->measure.output.precision > 24 ? 80 : 48);
  problem_enclose_input(problem, (uint64_t[MAX_ARGUMENTS]){code}, &value);
  Probe probe = {code, NAN, true};
  if (value.kind == ENCLOSURE_NUMBER) {
    probe.value = mpfr_get_ld(mpfr_sgn(value.low) < 0 ? value.high : value.low, MPFR_RNDN);
    probe.special = enclosure_is_point(&value) && !mpfr_regular_p(value.low);
  }
  return probe;
}

/* Crosses zero at what is searched for. Where it is finite it is smooth enough to interpolate. */
static long double gap_of(const Probe *probe, int search, long double level) {
  if (search == END_OF_DOMAIN)
    return isnan(probe->value) ? -INFINITY : INFINITY;
  return search == CHANGE_OF_SIGN ? probe->value : logl(fabsl(probe->value) / level);
}

/* Narrows two codes of one sign down to neighbours, and returns the one on the `above` side. The
 * secant takes over within a binade, where codes are evenly spaced. */
static uint64_t locate(const Problem *problem, Probe low, Probe high, int search, long double level,
                       bool above) {
  enum { MOST_SECANTS = 10 };
  bool low_above = gap_of(&low, search, level) >= 0;
  int fraction_bits = problem->measure.inputs[0].precision - 1;
  Probe before = low;
  Probe latest = high;
  for (int secants = 0; high.code - low.code > 1;) {
    uint64_t next = low.code + (high.code - low.code) / 2;
    if ((high.code - low.code) >> fraction_bits == 0 && secants++ < MOST_SECANTS) {
      long double gap = gap_of(&latest, search, level);
      long double run = gap - gap_of(&before, search, level);
      long double root = latest.code - gap * ((long double)latest.code - before.code) / run;
      if (isfinite(run) && root >= low.code && root <= high.code)
        next = CLAMP((uint64_t)root, low.code + 1, high.code - 1);
    }
    before = latest;
    latest = probe_at(problem, next);
    if ((gap_of(&latest, search, level) >= 0) == low_above)
      low = latest;
    else
      high = latest;
  }
  return low_above == above ? low.code : high.code;
}

static void search_between(const Problem *problem, Probe low, Probe high, GArray *notables) {
  const Definition *definition = problem->definition;
  for (int search = 0; search < (definition->function ? LEVEL_COUNT : SEARCH_COUNT); search++) {
    long double level = search < LEVEL_COUNT ? threshold_level(&problem->measure, search) : 0;
    if ((search != END_OF_DOMAIN && (low.special || high.special)) ||
        (gap_of(&low, search, level) >= 0) == (gap_of(&high, search, level) >= 0))
      continue;
    bool above = search != LEVEL_SUBNORMAL && search != LEVEL_ZERO;
    Notable notable = {locate(problem, low, high, search, level, above),
                       search < LEVEL_COUNT      ? threshold_label(search)
                       : search == END_OF_DOMAIN ? "end of the domain"
                                                 : "change of sign",
                       0};
    g_array_append_val(notables, notable);
  }
}

void thresholds_find(const Problem *problem, GArray *notables) {
  /* Not integers, which may be zeros or poles. The first and last become the format's own ends. */
  static const double MAGNITUDES[] = {0, 0.3, 1.3, 5.3, 50.3, 200.3, 1200.3, INFINITY};
  const Format *format = &problem->measure.inputs[0];
  for (int negative = 0; negative <= 1; negative++) {
    Probe low = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(MAGNITUDES); i++) {
      uint64_t magnitude = format_from_double(format, MAGNITUDES[i], ROUND_ZERO);
      magnitude = CLAMP(magnitude, 1, format->largest);
      Probe high = probe_at(problem, format_with_sign(format, magnitude, negative));
      if (i > 0)
        search_between(problem, low, high, notables);
      low = high;
    }
  }
}
