/* Calls an array subject on data laid out in ways that `fill` never uses, for layout checks. */
#ifndef ULPSCOPE_ARRAY_H
#define ULPSCOPE_ARRAY_H

#include "harness/subjects/subject.h"

/* What a subject's arguments can describe. Each level can do what the ones before it can. */
typedef enum ArrayLayout {
  ARRAY_NONE,       /* not an array subject; any Subject may be asked */
  ARRAY_CONTIGUOUS, /* one row, strides of 1, any start */
  ARRAY_STRIDED,    /* one row, any column stride */
  ARRAY_MATRIX,     /* any rows and strides, so C or Fortran order */
} ArrayLayout;

/* Element (row, column) is `row * row_stride + column * column_stride` elements from `data`, which
 * is in the subject's memory and needs only an element's alignment. */
typedef struct View {
  void *data;
  int64_t row_stride, column_stride;
} View;

/* The output may be one of the inputs. */
typedef struct ArrayCall {
  View inputs[MAX_ARGUMENTS], output;
  size_t rows, columns;
  void *stream; /* as in Buffers */
} ArrayCall;

ArrayLayout array_layout(const Subject *subject);

/* Like `fill`, with one call of the subject, however many elements there are; one that takes an
 * input by value is called for each run of equal values. Fails if the subject's arguments cannot
 * describe the layout. */
bool array_call(Subject *subject, const ArrayCall *call, GError **error);

#endif
