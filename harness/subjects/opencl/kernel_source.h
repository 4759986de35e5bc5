/* Writes an expression as the OpenCL C that kernel.h runs. The caller frees what it gets. */
#ifndef ULPSCOPE_OPENCL_KERNEL_SOURCE_H
#define ULPSCOPE_OPENCL_KERNEL_SOURCE_H

#include "harness/subjects/opencl/devices.h"
#include "harness/subjects/request.h"

/* The kernel stores values in the expression's own type, and names it by its place among
 * formats_all. Converting them is left to the host, out of the flags' reach. */
char *opencl_source(const Request *request, const OpenclDevice *device);

/* The request's flags as clBuildProgram takes them. */
char *opencl_options(const Request *request);

#endif
