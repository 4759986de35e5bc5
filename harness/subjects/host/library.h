/* Shared libraries that hold subjects. Loading one never changes the calling thread's
 * floating-point mode: what its start-up code set is recorded, for the subject to run in. */
#ifndef ULPSCOPE_LIBRARY_H
#define ULPSCOPE_LIBRARY_H

#include "harness/subjects/host/mode.h"

typedef struct Library {
  char *name;
  void *handle;
  Mode mode;
  int descriptor; /* of an image in memory; or -1 */
} Library;

/* By path, or by a name that the loader knows. It stays loaded, and is not the caller's to close.
 */
const Library *library_open(const char *name, GError **error);

/* From a compiler's output. The caller closes it. */
Library *library_load(GBytes *image, GError **error);
void library_close(Library *library);

/* A symbol of the library itself, never of one that it depends on. */
void *library_symbol(const Library *library, const char *symbol, GError **error);

/* The file that was loaded, with links followed. The caller frees it. */
char *library_path(const Library *library);

#endif
