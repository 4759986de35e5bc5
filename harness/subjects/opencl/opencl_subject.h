/* An expression on an OpenCL device, as a subject that fills host memory. */
#ifndef ULPSCOPE_OPENCL_SUBJECT_H
#define ULPSCOPE_OPENCL_SUBJECT_H

#include "harness/subjects/request.h"

/* Compiles the request for its device, which is there. The caller closes the subject. */
Subject *opencl_subject_new(const Request *request, GError **error);

#endif
