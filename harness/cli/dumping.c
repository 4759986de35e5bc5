/* The commands for a subject that runs elsewhere: its inputs go out, and its results come back. */
#include "harness/cli/commands.h"
#include "harness/cli/display.h"
#include "harness/dumps/dump.h"
#include "harness/dumps/judge.h"
#include "harness/results/result_text.h"

#include <stdio.h>

static void print_files(const Dump *dump) {
  const Measure *measure = &((const Case *)dump->cases->pdata[0])->problem->measure;
  for (int a = 0; a < measure->arity; a++) {
    g_autofree char *path = dump_input_path(dump->folder, a, dump->encoding);
    printf("  %s  %s\n", path, measure->inputs[a].name);
  }
  puts("Save the results in the same order as:");
  for (size_t i = 0; i < dump->cases->len; i++) {
    const Problem *problem = ((const Case *)dump->cases->pdata[i])->problem;
    g_autofree char *path = dump_output_path(dump->folder, i, dump->cases->len, dump->encoding);
    printf("  %s  %s%s%s\n", path, problem->measure.output.name, *problem->output_name ? ", " : "",
           problem->output_name);
  }
  g_autoptr(GString) command = g_string_new("ulpscope judge");
  command_append(command, dump->folder);
  printf("Then: %s\n", command->str);
}

int command_dump(Description *request, char **operands, GError **error) {
  g_autoptr(Dump) dump =
      add_operands(request, "function", operands, error) ? dump_new(request, error) : NULL;
  if (!dump)
    return STATUS_NOT_DONE;
  g_autofree char *size = g_format_size_full(dump_bytes(dump), G_FORMAT_SIZE_IEC_UNITS);
  printf("Writing %s inputs (%s):\n", count_text(dump->manifest->points).text, size);
  fflush(stdout);
  if (!dump_write(dump, error))
    return STATUS_NOT_DONE;
  print_files(dump);
  return STATUS_PASSED;
}

int command_judge(Description *request, char **operands, GError **error) {
  Display display;
  Observer observer = display_observer(&display);
  g_autoptr(Finished) finished =
      dump_judge(operands[0], (const char *const *)operands + 1, request, &observer, error);
  display_clear(&display);
  return finished ? present_run(finished, error) : STATUS_NOT_DONE;
}
