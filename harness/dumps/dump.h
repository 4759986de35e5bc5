/* Writes one case's inputs to a folder, for a program that ulpscope cannot run. */
#ifndef ULPSCOPE_DUMP_H
#define ULPSCOPE_DUMP_H

#include "harness/cases/case.h"
#include "harness/dumps/encoding.h"
#include "harness/dumps/manifest.h"

#define DEFAULT_DUMP_FOLDER "ulpscope-dump"

/* Everything in a dump belongs to it, and the caller frees it. */
typedef struct Dump {
  char *folder;
  Encoding encoding;
  Manifest *manifest;
  GPtrArray *cases;     /* Case: one for each of the function's results */
  GPtrArray *sequences; /* Sequence: one for each section */
} Dump;

/* Settles the inputs, and sees that the folder can take them. Writes no file. */
Dump *dump_new(const Description *request, GError **error);
void dump_free(Dump *dump);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dump, dump_free)

/* The manifest comes last, so a folder that has one is whole. */
bool dump_write(const Dump *dump, GError **error);

/* The size of all inputs. */
uint64_t dump_bytes(const Dump *dump);

/* Where an argument's inputs go, and where one of `count` results is looked for. The caller frees
 * the path. */
char *dump_input_path(const char *folder, int argument, Encoding encoding);
char *dump_output_path(const char *folder, size_t output, size_t count, Encoding encoding);

/* Marks a request as one whose subject is a file of results. Fails if it asks for a search, or
 * for several cases. */
bool dump_adopt(Description *request, GError **error);

#endif
