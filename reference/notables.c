#include "reference/notables.h"

#include "reference/definition.h"
#include "reference/formats.h"
#include "reference/thresholds.h"

/* Values are gathered with the most telling first, since a code keeps its first label. */
typedef struct Gathering {
  const Problem *problem;
  int argument;
  const Format *format;
  GArray *notables;
} Gathering;

static void add_code(const Gathering *gathering, uint64_t code, const char *label) {
  Notable notable = {code & format_mask(gathering->format), label, 0};
  g_array_append_val(gathering->notables, notable);
}

/* Adds the nearest value of the format, unless the real lies outside its range. */
static void add_real(const Gathering *gathering, long double real, const char *label) {
  const Format *format = gathering->format;
  MPFR_DECL_INIT(value, 64);
  mpfr_set_ld(value, real, MPFR_RNDN);
  uint64_t code = format_from_mpfr(format, value, ROUND_NEAREST);
  long double nearest = format_value(format, code);
  if (isfinite(real) && fabsl(nearest - real) <= fabsl(real) / 2)
    add_code(gathering, code, label);
}

static void add_both_signs(const Gathering *gathering, long double real, const char *label) {
  add_real(gathering, real, label);
  add_real(gathering, -real, label);
}

static void add_magnitude(const Gathering *gathering, uint64_t magnitude, const char *label) {
  add_code(gathering, magnitude, label);
  add_code(gathering, format_with_sign(gathering->format, magnitude, true), label);
}

static void add_float_specials(const Gathering *gathering) {
  const Format *format = gathering->format;
  uint64_t smallest_normal = format->has_zero ? (uint64_t)1 << (format->precision - 1) : 0;
  if (format->has_zero) {
    add_magnitude(gathering, 0, "zero");
    add_magnitude(gathering, 1, "smallest subnormal");
    add_magnitude(gathering, smallest_normal - 1, "largest subnormal");
  }
  add_magnitude(gathering, smallest_normal, "smallest normal");
  add_magnitude(gathering, format->largest, "largest finite");
  if (format->specials != SPECIALS_NONE)
    add_magnitude(gathering, format_nan(format), "NaN");
  if (format->specials == SPECIALS_IEEE) {
    add_magnitude(gathering, format->largest + 1, "infinity");
    add_code(gathering, format_nan(format) - smallest_normal / 4, "signalling NaN");
  }
}

static void add_integer_patterns(const Gathering *gathering) {
  const Format *format = gathering->format;
  add_code(gathering, 0, "zero");
  add_code(gathering, 1, "one");
  add_code(gathering, format->largest, "largest");
  add_code(gathering, format->sign, "smallest");
  add_code(gathering, UINT64_MAX, "all ones");
  add_code(gathering, (uint64_t)1 << (format->bits - 1), "top bit");
  add_code(gathering, 0x5555555555555555, "alternating bits");
  add_code(gathering, 0xaaaaaaaaaaaaaaaa, "alternating bits");
  add_both_signs(gathering, ldexp(1, format->bits / 2), "half width");
  if (format->bits > 24)
    add_both_signs(gathering, 0x1p24, "last run of f32 integers");
  if (format->bits > 53)
    add_both_signs(gathering, 0x1p53, "last run of f64 integers");
  if (gathering->problem->counts && gathering->argument == 1) {
    int width = gathering->problem->measure.output.bits;
    add_real(gathering, width, "width");
    add_real(gathering, 2 * width, "twice the width");
  }
}

/* Scaling by these takes 1, or one end of the output's range, to an end. */
static void add_exponent_edges(const Gathering *gathering) {
  const Format *output = &gathering->problem->measure.output;
  int lowest = output->emin - output->precision + 1;
  add_real(gathering, 2, "two");
  add_real(gathering, output->emax, "largest exponent");
  add_real(gathering, output->emin, "smallest normal exponent");
  add_real(gathering, lowest, "smallest exponent");
  add_both_signs(gathering, output->emax - lowest, "span of the exponents");
}

static void add_rounding_ties(const Gathering *gathering) {
  add_both_signs(gathering, 0.5, "tie");
  add_both_signs(gathering, 1.5, "tie");
  add_both_signs(gathering, 2.5, "tie");
  add_both_signs(gathering, ldexpl(1, gathering->format->precision - 1) - 0.5L, "last tie");
  add_both_signs(gathering, ldexpl(1, gathering->format->precision - 1) + 1,
                 "first odd integer without a fraction");
}

static void add_integer_output_edges(const Gathering *gathering) {
  const Format *output = &gathering->problem->measure.output;
  add_real(gathering, output->largest, "largest result");
  add_real(gathering, output->largest + 0.5L, "tie above the largest result");
  add_real(gathering, -(long double)output->sign, "smallest result");
  add_real(gathering, -(long double)output->sign - 0.5L, "tie below the smallest result");
}

static void add_float_output_edges(const Gathering *gathering) {
  const Measure *measure = &gathering->problem->measure;
  const Format *output = &measure->output;
  for (Level level = 0; level < LEVEL_COUNT; level++)
    add_both_signs(gathering, threshold_level(measure, level), threshold_label(level));
  add_both_signs(gathering, format_value(output, output->largest), "largest result");
  /* Halfway above an even value and above an odd one. Integers need a binade where these are whole.
   */
  int scale = format_is_float(gathering->format) ? 0 : output->precision;
  add_both_signs(gathering, ldexpl(1 + ldexpl(1, -output->precision), scale), "tie");
  add_both_signs(gathering, ldexpl(1 + ldexpl(3, -output->precision), scale), "tie");
}

static void add_landmarks(const Gathering *gathering, const Function *function) {
  for (const Landmark *mark = function->landmarks; mark && mark->label; mark++)
    (function->symmetry ? add_both_signs : add_real)(gathering, mark->at, mark->label);
  if (function->domain.known && gathering->argument == 0) {
    add_real(gathering, function->domain.low, "end of the domain");
    add_real(gathering, function->domain.high, "end of the domain");
  }
}

/* The constants with which a formula compares the argument itself. */
static void add_branch_points(const Gathering *gathering, const Formula *formula) {
  for (int i = 0; i < (int)formula->nodes->len; i++) {
    const Node *node = formula_node(formula, i);
    bool compares = node->opcode == OPCODE_LESS || node->opcode == OPCODE_LESS_EQUAL ||
                    node->opcode == OPCODE_EQUAL;
    for (int side = 0; compares && side < 2; side++) {
      const Node *variable = formula_node(formula, node->operands[side]);
      double constant = 0;
      int residual = 0;
      if (variable->opcode == OPCODE_ARGUMENT && variable->index == gathering->argument &&
          !formula_node(formula, node->operands[!side])->reads &&
          formula_fold(formula, node->operands[!side], &constant, &residual))
        add_real(gathering, constant, "branch point");
    }
  }
}

static void add_function_notables(const Gathering *gathering) {
  const Problem *problem = gathering->problem;
  const Definition *definition = problem->definition;
  const Function *function = definition->function;
  bool float_input = format_is_float(gathering->format);
  bool float_output = format_is_float(&problem->measure.output);
  bool converts = function && function->exact && problem->measure.arity == 1;
  if (function)
    add_landmarks(gathering, function);
  if (converts && float_input && (function->steps || !float_output))
    add_rounding_ties(gathering);
  if (converts && !float_output)
    add_integer_output_edges(gathering);
  if (converts && float_output && !function->steps)
    add_float_output_edges(gathering);
  if (function && !function->has_order && strchr("il", definition->arguments[gathering->argument]))
    add_exponent_edges(gathering);
  if (!converts && float_input && float_output && problem->measure.arity == 1)
    thresholds_find(problem, gathering->notables);
  if (!function || !function_is_primitive(function))
    add_branch_points(gathering, definition->formula);
  for (size_t i = 0; i < problem->declaration_count; i++) {
    const Range *range = &problem->declared[i][gathering->argument];
    if (range->bounded) {
      add_code(gathering, range->low, "end of a declared range");
      add_code(gathering, range->high, "end of a declared range");
    }
  }
  if (float_input && problem->measure.arity > 1) {
    add_both_signs(gathering, 0.5, "half");
    add_both_signs(gathering, 2, "even integer");
    add_both_signs(gathering, 3, "odd integer");
  }
}

/* The next value on the number line, if there is one. */
static bool find_neighbour(const Format *format, uint64_t code, int side, uint64_t *neighbour) {
  if (!format_is_float(format)) {
    *neighbour = (code + side) & format_mask(format);
    return code != (side > 0 ? format->largest : format->sign);
  }
  uint64_t magnitude = format_magnitude(format, code);
  bool negative = format_is_zero(format, code) ? side < 0 : format_is_negative(format, code);
  magnitude += negative == (side < 0) ? 1 : -1;
  *neighbour = format_with_sign(format, magnitude, negative);
  return !format_is_nan(format, code) &&
         magnitude <= format->largest + (format->specials == SPECIALS_IEEE);
}

static int by_code(const void *a, const void *b) {
  uint64_t first = ((const Notable *)a)->code;
  uint64_t second = ((const Notable *)b)->code;
  return (first > second) - (first < second);
}

GArray *notables_find(const Problem *problem, int argument) {
  const Format *format = &problem->measure.inputs[argument];
  GArray *notables = g_array_new(false, false, sizeof(Notable));
  Gathering gathering = {problem, argument, format, notables};
  (format_is_float(format) ? add_float_specials : add_integer_patterns)(&gathering);
  add_function_notables(&gathering);
  add_both_signs(&gathering, 1, "one");
  for (guint i = 0, labelled = notables->len; i < labelled; i++) {
    for (int side = -1; side <= 1; side += 2) {
      Notable next = g_array_index(notables, Notable, i);
      next.offset = side;
      if (find_neighbour(format, next.code, side, &next.code))
        g_array_append_val(notables, next);
    }
  }
  g_array_sort(notables, by_code); /* which is stable */
  Notable *all = (Notable *)notables->data;
  guint kept = 0;
  for (guint i = 0; i < notables->len; i++)
    if (kept == 0 || all[i].code != all[kept - 1].code)
      all[kept++] = all[i];
  return g_array_set_size(notables, kept);
}
