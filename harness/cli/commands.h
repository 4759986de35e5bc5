/* The program's commands. Each returns an exit status; one that sets an error has status 2. */
#ifndef ULPSCOPE_COMMANDS_H
#define ULPSCOPE_COMMANDS_H

#include "harness/cases/description.h"
#include "harness/gate/verdict.h"
#include "harness/run/run.h"

/* `operands` are the words that are no options, NULL-terminated. */
typedef int CommandMain(Description *request, char **operands, GError **error);

CommandMain command_run, command_eval, command_compare, command_merge, command_report,
    command_accept, command_list, command_doctor, command_dump, command_judge;

/* Adds each operand to the request as the value of an option. */
bool add_operands(Description *request, const char *option, char **operands, GError **error);

/* Writes a run's reports and prints its summary. Returns its status. */
int present_results(const Results *results, const char *folder, GError **error);

/* The same for a run just finished, which then becomes the baseline if that was asked. */
int present_run(const Finished *finished, GError **error);

/* Makes a run the baseline at a path, and says so. */
bool accept_results(const Results *results, const char *path, GError **error);

#endif
