/* Fits a subject to a problem: the formats in which it sees its operands, the recipe of a built-in
 * one, and the arguments of a call that the user left to the default. */
#ifndef ULPSCOPE_BINDING_H
#define ULPSCOPE_BINDING_H

#include "harness/subjects/request.h"

bool request_bind(Request *request, const Problem *problem, GError **error);

#endif
