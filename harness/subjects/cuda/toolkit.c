#include "harness/subjects/cuda/toolkit.h"

#include "harness/subjects/compile/program.h"

static char *file_in(const char *root, const char *relative) {
  g_autofree char *path = root && *root ? g_build_filename(root, relative, NULL) : NULL;
  return path && g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

char *toolkit_file(const char *relative) {
  const char *roots[] = {g_getenv("CUDA_HOME"), g_getenv("CUDA_PATH"), ULPSCOPE_TOOLKIT,
                         "/usr/local/cuda"};
  for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
    char *path = file_in(roots[i], relative);
    if (path)
      return path;
  }
  g_autofree char *nvcc = g_find_program_in_path("nvcc");
  g_autofree char *root = nvcc ? g_canonicalize_filename("../..", nvcc) : NULL;
  return file_in(root, relative);
}

static char *locate_nvcc(const Compiler *compiler G_GNUC_UNUSED, GError **error) {
  char *path = toolkit_file("bin/nvcc");
  if (!path)
    fail_with(error, "this subject needs nvcc, which was not found: install the CUDA toolkit, or "
                     "set CUDA_HOME to its folder");
  return path;
}

const Compiler nvcc_compiler = {
    .name = "nvcc", .locate = locate_nvcc, .run = program_run, .suffix = ".cu"};
