/* A file of results, as .npy or as raw bits, read a stretch at a time from any number of threads.
 * The caller closes it. */
#ifndef ULPSCOPE_ARRAY_FILE_H
#define ULPSCOPE_ARRAY_FILE_H

#include "harness/dumps/encoding.h"
#include "reference/error.h"

typedef struct ArrayFile ArrayFile;

/* What a file must hold. */
typedef struct ArrayNeeds {
  Format format;
  uint64_t count;
  int row, rows;   /* with several rows, its shape is (rows, ...) and one of them is read */
  bool big_endian; /* if it turns out to be raw */
} ArrayNeeds;

/* Fails, with the cause, unless the length and the dtype fit. */
ArrayFile *array_file_open(const char *path, const ArrayNeeds *needs, GError **error);
void array_file_close(ArrayFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArrayFile, array_file_close)

const char *array_file_path(const ArrayFile *file);

/* Gives elements as format_store lays them out, counting in C's order whatever the file's. Fails
 * if an element of a wider dtype is not exactly a value of the format. */
bool array_file_read(const ArrayFile *file, uint64_t start, size_t count, void *codes,
                     GError **error);

#endif
