/* A subject that answers from a file of results, for the inputs of one sequence and no others. */
#ifndef ULPSCOPE_STORED_SUBJECT_H
#define ULPSCOPE_STORED_SUBJECT_H

#include "harness/dumps/array_file.h"
#include "harness/dumps/sequence.h"
#include "harness/subjects/subject.h"

/* Takes over the sequence and the file, in which the sequence's results begin at `start`. Fails if
 * they seem to be in the other byte order. The caller closes the subject. */
Subject *stored_subject_new(const Problem *problem, Sequence *sequence, ArrayFile *file,
                            uint64_t start, GError **error);

#endif
