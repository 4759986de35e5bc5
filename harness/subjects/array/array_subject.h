/* What a target needs to make an array subject: this module works out the value of each word in the
 * user's arguments, and the target makes the call. */
#ifndef ULPSCOPE_ARRAY_SUBJECT_H
#define ULPSCOPE_ARRAY_SUBJECT_H

#include "harness/subjects/array/arguments.h"

/* A call's values: these, then one for each of arguments_words. */
enum { SLOT_SYMBOL, SLOT_DEVICE, SLOT_BLOCKS, SLOT_STREAM, FIRST_WORD_SLOT };

/* The memory that a subject works in. Each operation is ordered on the stream. */
typedef struct ArrayMemory {
  void *(*allocate)(size_t bytes, void *stream, GError **error);
  void (*release)(void *data, void *stream);
  /* Between any two of the host's memory and the subject's; the host's may be used on return. */
  bool (*copy)(void *to, const void *from, size_t bytes, void *stream, GError **error);
} ArrayMemory;

extern const ArrayMemory host_memory;

typedef struct Invoker Invoker;

struct Invoker {
  const ArrayMemory *memory;
  void *symbol; /* for SLOT_SYMBOL */
  bool (*invoke)(Invoker *invoker, const uint64_t *slots, void *stream, GError **error);
  void (*close)(Invoker *invoker); /* frees the invoker */
};

/* Takes over the invoker, and tries one small call, which must leave the inputs alone. */
Subject *array_subject_new(const Request *request, Invoker *invoker, GError **error);

#endif
