/* The ways to fill a plan, one for each kind of case. */
#ifndef ULPSCOPE_PLANNERS_H
#define ULPSCOPE_PLANNERS_H

#include "harness/inputs/landmarks.h"

/* Every input. */
void plan_exhaustive(Builder *builder);

/* A sample of one argument, given its notables. */
void plan_single(Builder *builder, const GArray *notables);

/* A sample of several arguments, given the landmarks of each. */
void plan_several(Builder *builder, const Landmarks *landmarks);

#endif
