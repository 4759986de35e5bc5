/* Holds a polynomial for exp on [0, 1/8] to 2 ULP.
 *
 *     cc callback.c $(pkg-config --cflags --libs ulpscope) && ./a.out */
#include <stdio.h>
#include <ulpscope.h>

static bool taylor_exp(ulpscope_batch *batch) {
  const float *x = batch->inputs[0];
  float *out = batch->output;
  for (size_t i = 0; i < batch->count; i++)
    out[i] = 1 + x[i] * (1 + x[i] / 2 * (1 + x[i] / 3 * (1 + x[i] / 4 * (1 + x[i] / 5))));
  return true;
}

int main(void) {
  ulpscope_request *request = ulpscope_request_new();
  ulpscope_request_subject(request, taylor_exp, NULL, ULPSCOPE_CONCURRENT);
  bool described = ulpscope_request_set(request, "function", "exp") &&
                   ulpscope_request_set(request, "range", "0:0.125") &&
                   ulpscope_request_set(request, "samples", "1e6") &&
                   ulpscope_request_set(request, "max-ulp", "2");
  ulpscope_results *results = described ? ulpscope_run(request) : NULL;
  ulpscope_request_free(request);
  if (!results) {
    fprintf(stderr, "%s\n", ulpscope_error());
    return 2;
  }
  fputs(ulpscope_results_text(results), stdout);
  int status = ulpscope_results_status(results);
  ulpscope_results_free(results);
  return status;
}
