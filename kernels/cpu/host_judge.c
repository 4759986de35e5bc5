#include "kernels/cpu/host_judge.h"

extern const HostJudge host_judge_baseline, host_judge_avx2, host_judge_avx512;

const HostJudge *const *host_judges(void) {
#ifdef __x86_64__
  static const HostJudge *const judges[] = {&host_judge_avx512, &host_judge_avx2,
                                            &host_judge_baseline, NULL};
  bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
              __builtin_cpu_supports("bmi2");
  bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512dq");
  return judges + !avx2 + !avx512;
#else
  static const HostJudge *const judges[] = {&host_judge_baseline, NULL};
  return judges;
#endif
}
