/* Requests and schedules for tests, from flags written as on a command line. */
#ifndef ULPSCOPE_TEST_REQUESTS_H
#define ULPSCOPE_TEST_REQUESTS_H

#include "harness/run/schedule.h"

/* The schedule of "--name=value ...", with cpu as the default target. The caller frees it. */
Schedule *schedule_of(const char *flags, GError **error);

/* The same, failing the test on an error. */
Schedule *sound_schedule(const char *flags);

static inline const Task *task_at(const Schedule *schedule, size_t index) {
  return schedule->tasks->pdata[index];
}

#endif
