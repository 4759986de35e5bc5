#include "harness/inputs/landmarks.h"

#include "reference/formats.h"
#include "reference/notables.h"

enum {
  TABLE_ROWS = 400,
  FLOAT_COMBINATIONS = 1 << 16,
  INTEGER_COMBINATIONS = 400 * 400, /* every pair of 64-bit edge patterns */
  SLOW_COMBINATIONS = 1 << 12,
  BUDGET_DIVISOR = 16,
  SMALL_INTEGERS = 12,
  PARTNERS = 4, /* combinations for each certain value that the cross product has no room for */
};

static void add_code(GArray *codes, const Domain *domain, uint64_t code) {
  for (guint i = 0; i < codes->len; i++)
    if (codes_at(codes, i) == code)
      return;
  if (domain_holds(domain, code))
    g_array_append_val(codes, code);
}

static void add_values(GArray *codes, const Domain *domain, const double *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (format_is_float(domain->format) || values[i] == trunc(values[i]))
      add_code(codes, domain, format_from_double(domain->format, values[i], ROUND_NEAREST));
}

/* With four arguments the table has room for the first four of these, with three for seven. An
 * integer format takes the infinities as its ends. */
static void add_specials(GArray *codes, const Domain *domain) {
  static const double first[] = {0, 1, INFINITY, NAN, -0.0, -1, -INFINITY};
  static const double second[] = {2, -2, 0.5, -0.5, 3, -3};
  const Format *format = domain->format;
  add_values(codes, domain, first, G_N_ELEMENTS(first));
  if (format_is_float(format)) {
    uint64_t magnitudes[] = {1, format->largest, (uint64_t)1 << (format->precision - 1)};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(magnitudes); i++)
      add_code(codes, domain, format_with_sign(format, magnitudes[i / 2], i % 2));
  }
  add_values(codes, domain, second, G_N_ELEMENTS(second));
  /* The ends of the range, and a signalling NaN. */
  for (guint i = 0; i < domain->classes->len; i++) {
    add_code(codes, domain, span_at(domain->classes, i).first);
    add_code(codes, domain, span_at(domain->classes, i).last);
  }
}

/* The counts around zero and the width come first, so that the table shows them. */
static void add_counts(GArray *codes, const Layout *layout) {
  const Domain *domain = &layout->domains[1];
  uint64_t width = layout_shift_width(layout);
  uint64_t first[] = {0, 1, format_mask(domain->format), width - 1, width, width + 1, 2 * width};
  for (size_t i = 0; i < G_N_ELEMENTS(first); i++)
    add_code(codes, domain, first[i]);
  g_autoptr(GArray) counts = layout_counts(layout);
  for (guint i = 0; i < counts->len; i++)
    add_code(codes, domain, codes_at(counts, i));
}

static void add_notables(GArray *codes, const Domain *domain, const GArray *notables,
                         bool neighbours) {
  for (guint i = 0; i < notables->len; i++)
    if ((g_array_index(notables, Notable, i).offset != 0) == neighbours)
      add_code(codes, domain, g_array_index(notables, Notable, i).code);
}

/* Powers of two and their neighbours, of both signs, and alternating bits. */
static void add_bit_patterns(GArray *codes, const Domain *domain) {
  uint64_t mask = format_mask(domain->format);
  add_code(codes, domain, mask & 0x5555555555555555);
  add_code(codes, domain, mask & 0xaaaaaaaaaaaaaaaa);
  static const int64_t offsets[] = {0, -1, 1};
  for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
    for (int bit = 0; bit < domain->format->bits; bit++) {
      uint64_t code = ((uint64_t)1 << bit) + (uint64_t)offsets[i];
      add_code(codes, domain, code & mask);
      add_code(codes, domain, -code & mask);
    }
  }
}

Landmarks landmarks_find(const Layout *layout) {
  Landmarks landmarks = {.layout = layout};
  for (int a = 0; a < layout->arity; a++) {
    const Domain *domain = &layout->domains[a];
    GArray *codes = landmarks.codes[a] = codes_new();
    g_autoptr(GArray) notables = notables_find(layout->problem, a);
    if (a == 1 && layout->problem->counts)
      add_counts(codes, layout);
    add_specials(codes, domain);
    add_notables(codes, domain, notables, false);
    landmarks.chief[a] = codes->len;
    add_notables(codes, domain, notables, true);
    landmarks.certain[a] = codes->len;
    for (int n = 1; n <= SMALL_INTEGERS; n++)
      add_values(codes, domain, (double[]){n, -n, n + 0.5, -n - 0.5}, 4);
    if (!format_is_float(domain->format))
      add_bit_patterns(codes, domain);
  }
  return landmarks;
}

void landmarks_clear(Landmarks *landmarks) {
  for (int a = 0; a < MAX_ARGUMENTS; a++)
    g_clear_pointer(&landmarks->codes[a], g_array_unref);
}

/* Takes one more value of each argument in turn, as long as their product fits in `rows`. */
static void choose_sizes(const Landmarks *landmarks, uint64_t rows, guint *sizes) {
  int arity = landmarks->layout->arity;
  uint64_t product = 1;
  for (int a = 0; a < arity; a++)
    sizes[a] = 1;
  for (bool grew = true; grew;) {
    grew = false;
    for (int a = 0; a < arity; a++) {
      uint64_t larger = product + product / sizes[a];
      if (sizes[a] < landmarks->codes[a]->len && larger <= rows) {
        sizes[a]++;
        product = larger;
        grew = true;
      }
    }
  }
}

static GArray *cross(const Landmarks *landmarks, const guint *sizes) {
  GArray *inputs = inputs_new();
  for (uint64_t index = 0;; index++) {
    uint64_t input[MAX_ARGUMENTS] = {0};
    uint64_t rest = index;
    for (int a = 0; a < landmarks->layout->arity; a++) {
      input[a] = codes_at(landmarks->codes[a], rest % sizes[a]);
      rest /= sizes[a];
    }
    if (rest > 0)
      return inputs;
    g_array_append_vals(inputs, input, 1);
  }
}

static int row_compare(const void *a, const void *b) { return input_compare(a, b); }

void landmarks_fill_table(const Landmarks *landmarks, GArray *table) {
  guint sizes[MAX_ARGUMENTS] = {0};
  choose_sizes(landmarks, TABLE_ROWS, sizes);
  g_autoptr(GArray) inputs = cross(landmarks, sizes);
  g_array_sort(inputs, row_compare);
  for (guint i = 0; i < inputs->len; i++) {
    TableInput row = {.label = ""};
    memcpy(row.input, inputs_at(inputs, i), sizeof row.input);
    Box box = box_at(row.input);
    if (!layout_skips(landmarks->layout, &box))
      g_array_append_val(table, row);
  }
}

static uint64_t most_combinations(const Layout *layout, const GArray *table) {
  for (guint i = 0; i < table->len; i++) {
    Box box = box_at(g_array_index(table, TableInput, i).input);
    if (layout_is_slow(layout, &box))
      return SLOW_COMBINATIONS;
  }
  for (int a = 0; a < layout->arity; a++)
    if (format_is_float(layout->domains[a].format))
      return FLOAT_COMBINATIONS;
  return INTEGER_COMBINATIONS;
}

void landmarks_add_combinations(const Landmarks *landmarks, Builder *builder) {
  const Layout *layout = landmarks->layout;
  uint64_t rows =
      MIN(layout->budget / BUDGET_DIVISOR, most_combinations(layout, builder->plan->table));
  guint sizes[MAX_ARGUMENTS] = {0};
  choose_sizes(landmarks, MAX(rows, TABLE_ROWS), sizes);
  g_autoptr(GArray) inputs = cross(landmarks, sizes);
  for (int a = 0; a < layout->arity; a++) {
    for (guint i = sizes[a] * PARTNERS; i < landmarks->certain[a] * PARTNERS; i++) {
      uint64_t input[MAX_ARGUMENTS] = {0};
      for (int other = 0; other < layout->arity; other++) {
        uint64_t index = other == a ? i / PARTNERS : random_below(&builder->random, sizes[other]);
        input[other] = codes_at(landmarks->codes[other], index);
      }
      g_array_append_vals(inputs, input, 1);
    }
  }
  builder_add_inputs(builder, inputs);
}
