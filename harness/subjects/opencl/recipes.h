/* The implementations of the opencl target. All of it is static. */
#ifndef ULPSCOPE_OPENCL_RECIPES_H
#define ULPSCOPE_OPENCL_RECIPES_H

#include "kernels/subjects/implementation.h"

extern const Implementation opencl_implementations[];

#endif
