/* Finds the CUDA toolkit at run time, and its two compilers. The caller frees what it gets. */
#ifndef ULPSCOPE_TOOLKIT_H
#define ULPSCOPE_TOOLKIT_H

#include "harness/subjects/compile/job.h"

/* A file of the first toolkit that has it: $CUDA_HOME's or $CUDA_PATH's, the one that this program
 * was built with, /usr/local/cuda, or that of the nvcc on the PATH. NULL if none has. */
char *toolkit_file(const char *relative);

extern const Compiler nvcc_compiler, nvrtc_compiler;

/* "13.0", or NULL if NVRTC cannot be loaded. */
char *nvrtc_version(void);

#endif
