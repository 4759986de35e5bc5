#include "harness/sweep/figures.h"

void figures_init(Figures *figures) {
  *figures = (Figures){
      .binades = g_array_new(false, true, sizeof(BinadeFigures)),
      .cells = g_array_new(false, true, sizeof(CellFigures)),
      .intervals = g_array_new(false, true, sizeof(MismatchInterval)),
      .table = g_array_new(false, true, sizeof(TableRow)),
      .retried = g_array_new(false, true, sizeof(Point)),
      .waived = g_array_new(false, true, sizeof(Breach)),
  };
}

void figures_clear(Figures *figures) {
  GArray *arrays[] = {figures->binades, figures->cells,   figures->intervals,
                      figures->table,   figures->retried, figures->waived};
  for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
    if (arrays[i])
      g_array_unref(arrays[i]);
  *figures = (Figures){0};
}
