#include "harness/subjects/host/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* A library's calls to `exp` must reach the one that it was linked with, not the one that this
 * program has loaded. Sanitizers refuse that, since it would pass by their allocator. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { LOAD_FLAGS = RTLD_NOW };
#else
enum { LOAD_FLAGS = RTLD_NOW | RTLD_DEEPBIND };
#endif

static Library *load(const char *name, const char *description, GError **error) {
  Mode fresh = mode_default();
  Mode callers = mode_enter(&fresh);
  void *handle = dlopen(name, LOAD_FLAGS);
  Mode mode = mode_enter(&callers);
  if (!handle) {
    const char *cause = dlerror();
    if (g_str_has_prefix(cause, name) && cause[strlen(name)] == ':')
      cause += strlen(name) + strlen(": ");
    fail_with(error, "%s cannot be loaded: %s", description, cause);
    return NULL;
  }
  Library library = {g_strdup(name), handle, mode, -1};
  return g_memdup2(&library, sizeof library);
}

/* Start-up code runs once, so its mode is remembered under whatever name the library is asked for.
 */
const Library *library_open(const char *name, GError **error) {
  static GMutex lock;
  static GHashTable *opened;
  g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
  if (!opened)
    opened = g_hash_table_new(NULL, NULL);
  Library *library = load(name, name, error);
  Library *earlier = library ? g_hash_table_lookup(opened, library->handle) : NULL;
  if (earlier)
    library_close(library);
  else if (library)
    g_hash_table_insert(opened, library->handle, library);
  return earlier ? earlier : library;
}

/* From memory, so that it works where the cache is unwritable or /tmp forbids execution. */
Library *library_load(GBytes *image, GError **error) {
  gsize size = 0;
  const void *bytes = g_bytes_get_data(image, &size);
  int descriptor = memfd_create("ulpscope-subject", MFD_CLOEXEC);
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);
  Library *library = NULL;
  if (descriptor < 0 || write(descriptor, bytes, size) != (ssize_t)size)
    fail_with(error, "the compiled subject cannot be held in memory: %s", g_strerror(errno));
  else
    library = load(path, "the compiled subject", error);
  if (library)
    library->descriptor = descriptor;
  else if (descriptor >= 0)
    close(descriptor);
  return library;
}

void library_close(Library *library) {
  if (!library)
    return;
  dlclose(library->handle);
  if (library->descriptor >= 0) {
    /* The loader knows a library by its path. If this one has stayed, as C++ libraries may, its
     * descriptor stays open too, or the next image would be taken for it. */
    void *stayed = dlopen(library->name, RTLD_LAZY | RTLD_NOLOAD);
    if (stayed)
      dlclose(stayed);
    else
      close(library->descriptor);
  }
  g_free(library->name);
  g_free(library);
}

static struct link_map *map_of(const Library *library) {
  struct link_map *map = NULL;
  dlinfo(library->handle, RTLD_DI_LINKMAP, (void *)&map);
  return map;
}

void *library_symbol(const Library *library, const char *symbol, GError **error) {
  void *address = dlsym(library->handle, symbol);
  Dl_info info;
  struct link_map *owner = NULL;
  if (!address || !dladdr1(address, &info, (void **)&owner, RTLD_DL_LINKMAP))
    fail_with(error, "%s has no symbol '%s'", library->name, symbol);
  else if (owner != map_of(library))
    fail_with(error, "%s has no symbol '%s' of its own; it uses that of %s", library->name, symbol,
              info.dli_fname);
  else
    return address;
  return NULL;
}

char *library_path(const Library *library) { return realpath(map_of(library)->l_name, NULL); }
