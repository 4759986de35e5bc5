/* The floor for a CPU sweep: `bare_call NAME...` calls each C library function on every binary32
 * input, on all threads, and prints its name and the seconds that took. */
#include <dlfcn.h>
#include <omp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **names) {
  void *library = dlopen("libm.so.6", RTLD_NOW);
  for (int n = 1; n < count; n++) {
    float (*function)(float) = (float (*)(float))dlsym(library, names[n]);
    if (!function)
      return 2;
    uint32_t kept = 0;
    double start = omp_get_wtime();
#pragma omp parallel for schedule(dynamic) reduction(^ : kept)
    for (uint32_t high = 0; high < 1 << 16; high++)
      for (uint32_t low = 0; low < 1 << 16; low++) {
        uint32_t code = high << 16 | low;
        float value;
        memcpy(&value, &code, sizeof value);
        value = function(value);
        memcpy(&code, &value, sizeof code);
        kept ^= code;
      }
    printf("%s %.6f %x\n", names[n], omp_get_wtime() - start, kept);
  }
  return 0;
}
