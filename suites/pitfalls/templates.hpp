// Lessons 7 and 13: templates, overloads and functors inside namespaces.
#ifndef PITFALLS_TEMPLATES_HPP
#define PITFALLS_TEMPLATES_HPP

#include "portable.h"

#include <type_traits>

namespace tensor {

KERNEL void square_root(float *out, const float *in, unsigned count) {
  for (size_t i = FIRST_ELEMENT; i < count; i += ELEMENT_STEP)
    out[i] = sqrtf(in[i]);
}

KERNEL void square_root(double *out, const double *in, unsigned count) {
  for (size_t i = FIRST_ELEMENT; i < count; i += ELEMENT_STEP)
    out[i] = sqrt(in[i]);
}

namespace hasty {

// Faulty: it works on whole groups of four, and leaves out the rest.
template <class Real> KERNEL void square_root(Real *out, const Real *in, unsigned count) {
  for (size_t i = FIRST_ELEMENT; i < count / 4 * 4; i += ELEMENT_STEP)
    out[i] = sqrt(in[i]);
}

} // namespace hasty

// Faulty under NumPy's rule: C makes int + float a float, and unsigned + int an unsigned.
template <class A, class B> struct AddAsInC {
  DEVICE auto operator()(A a, B b) const { return a + b; }
};

// For two different 32-bit types, the narrowest type that holds every value of both.
template <class A, class B>
using Promoted =
    std::conditional_t<std::is_integral<A>::value && std::is_integral<B>::value, int64_t, double>;

template <class A, class B> struct Add {
  DEVICE Promoted<A, B> operator()(A a, B b) const { return Promoted<A, B>(a) + Promoted<A, B>(b); }
};

} // namespace tensor

#endif
