#include "harness/inputs/shares.h"

enum {
  SLOW_ALLOWANCE = 1 << 15, /* a second or so of MPFR on one core */
  SLOW_DIVISOR = 1 << 13,   /* larger budgets keep the default one's proportion */
};

/* With less of the weight than this, the fast claims are NaNs and corners, not the function. */
static const double LEAST_FAST_PART = 1.0 / 8;

/* The points a unit of weight gets. What a rate hands out is concave in the rate, so Newton's
 * method rises to the answer, and stops once no more claims fill up. */
static double find_rate(const Claim *claims, size_t count, bool slow, double points) {
  double rate = 0;
  for (;;) {
    double left = points;
    double open_weight = 0;
    for (size_t i = 0; i < count; i++) {
      if (claims[i].slow != slow)
        continue;
      double room = (double)(claims[i].most - claims[i].count);
      if (rate * claims[i].weight >= room)
        left -= room;
      else
        open_weight += claims[i].weight;
    }
    if (open_weight == 0)
      return 2 * rate;
    if (left / open_weight <= rate)
      return rate;
    rate = left / open_weight;
  }
}

/* Returns how many points were handed out. */
static uint64_t divide_pool(Claim *claims, size_t count, bool slow, uint64_t points) {
  uint64_t needed = 0;
  for (size_t i = 0; i < count; i++)
    needed += claims[i].slow == slow && claims[i].needed && claims[i].most > 0;
  bool enough = needed <= points;
  for (size_t i = 0; i < count; i++)
    if (claims[i].slow == slow)
      claims[i].count = enough && claims[i].needed && claims[i].most > 0;
  uint64_t left = enough ? points - needed : points;
  double rate = find_rate(claims, count, slow, (double)left);
  double carried = 0.5; /* fractions of a point pass on to the next claim */
  for (size_t i = 0; i < count; i++) {
    if (claims[i].slow != slow)
      continue;
    uint64_t extra = claims[i].most - claims[i].count;
    double due = rate * claims[i].weight;
    if (due < (double)extra) {
      extra = MIN(extra, (uint64_t)(due + carried));
      carried = fmin(due + carried - (double)extra, 1);
    }
    extra = MIN(extra, left);
    claims[i].count += extra;
    left -= extra;
  }
  return points - left;
}

void shares_divide(const Layout *layout, Claim *claims, size_t count, uint64_t listed) {
  /* However small the budget, the notables leave half of it to the rest of the domain. */
  uint64_t points = layout->budget - MIN(listed, layout->budget / 2);
  double weights[2] = {0, 0};
  for (size_t i = 0; i < count; i++)
    weights[claims[i].slow] += claims[i].weight;
  double slow_part = weights[true] > 0 ? weights[true] / (weights[false] + weights[true]) : 0;
  bool nearly_all_slow = 1 - slow_part < LEAST_FAST_PART;
  uint64_t slow_due = MIN(points, (uint64_t)ceil((double)points * slow_part));
  uint64_t allowance = MIN(slow_due, MAX(SLOW_ALLOWANCE, slow_due / SLOW_DIVISOR));
  /* Whoever asks for so many points of a slow function means it. */
  if (nearly_all_slow && layout->budget_given)
    allowance = slow_due;
  uint64_t spent = divide_pool(claims, count, true, allowance);
  divide_pool(claims, count, false, points - (nearly_all_slow ? slow_due : spent));
}
