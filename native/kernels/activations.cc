// Activations and their derivatives. A backward kernel takes the arriving gradient first.
#define KINDLING_KERNEL_FILE "kernels/activations.cc"
#include "kernels/family.h"

#include <hwy/contrib/math/math-inl.h>

#include "kernels/elementwise-inl.h"

#include "kernels/approximation-inl.h"
#include "kernels/exp_log-inl.h"
#include "kernels/logistic-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

// With t = 4 / (4 + |x|), the normal distribution's tail is exp(-x^2 / 2) * t * P(2t - 1). These Chebyshev
// fits of P over all x are within 1.1e-8 and 1.3e-17.
constexpr double kSingleTail[] = {4.065409e-05,  3.23350186e-05, -0.000393938039, -0.000869049094,
                                  0.00188031389, 0.0150988283,   0.0466310461,    0.0967843899,
                                  0.151974149,   0.188821282};
constexpr double kDoubleTail[] = {
    3.734239608945284e-11,   -4.2146271840028153e-10, 1.0443053447627538e-10, 4.012989153997083e-09,
    -4.354765698038299e-09,  -1.9686744070540703e-08, 3.979107740665321e-08,  6.617115053750976e-08,
    -2.5605920689248427e-07, -1.562285501170815e-07,  1.4803223457365404e-06, 1.7864506891130274e-07,
    -8.78624702938816e-06,   -4.769171296638143e-07,  5.77737466863316e-05,   3.333605188815341e-05,
    -0.00040770461569462993, -0.000869923089112726,   0.0018850472417491471,  0.015099143722587022,
    0.04663046448991294,     0.09678435018555673,     0.15197416049297302,    0.18882128260393785};

// exp(-x^2 / 2).
template <class D, class V>
HWY_INLINE V bell(D d, V x) {
  return boundedExp(d, hn::Mul(hn::Mul(x, x), constant(d, -0.5)));
}

// The chance that a standard normal number is below x.
template <class D, class V>
HWY_INLINE V normalShare(D d, V x, V bellOfX) {
  const V t = hn::Div(hn::Set(d, 4), hn::Add(hn::Abs(x), hn::Set(d, 4)));
  const V u = hn::MulAdd(t, hn::Set(d, 2), hn::Set(d, -1));
  const V fit = sizeof(hn::TFromD<D>) == 4 ? polynomial(d, u, kSingleTail) : polynomial(d, u, kDoubleTail);
  const V tail = hn::Mul(hn::Mul(bellOfX, t), fit);
  return hn::IfThenElse(hn::Lt(x, hn::Zero(d)), tail, hn::Sub(hn::Set(d, 1), tail));
}

// (1 + tanh(u)) / 2 is sigmoid(2u), and GELU's 2u is x * (kLinear + kCubic * x^2).
constexpr double kLinear = 1.5957691216057308;
constexpr double kCubic = kLinear * 0.044715;

template <class D, class V>
HWY_INLINE V tanhShare(D d, V x) {
  return sigmoid(d, hn::Mul(x, hn::MulAdd(hn::Mul(x, x), constant(d, kCubic), constant(d, kLinear))));
}

// The slope of x * sigmoid(f(x)), given that sigmoid and x * f'(x).
template <class D, class V>
HWY_INLINE V gatedSlope(D d, V gate, V growth) {
  return hn::MulAdd(hn::Mul(gate, hn::Sub(hn::Set(d, 1), gate)), growth, gate);
}

// tanh(softplus(x)), which is 1 from 20 up.
template <class D, class V>
HWY_INLINE V mishGate(D d, V x) {
  const V power = hn::Exp(d, hn::Min(x, hn::Set(d, 20)));
  const V n = hn::Mul(power, hn::Add(power, hn::Set(d, 2)));
  return hn::Div(n, hn::Add(n, hn::Set(d, 2)));
}

void addRectifiers(KernelSet& set) {
  KINDLING_VECTOR(set, "reluBackward", [](auto d, auto gradient, auto result) HWY_ATTR {
    return hn::IfThenZeroElse(hn::Le(result, hn::Zero(d)), gradient);
  });
  KINDLING_VECTOR(set, "leakyRelu", [](auto d, auto x, auto slope) HWY_ATTR {
    return hn::IfThenElse(hn::Gt(x, hn::Zero(d)), x, hn::Mul(x, slope));
  });
  KINDLING_VECTOR(set, "leakyReluBackward", [](auto d, auto gradient, auto x, auto slope) HWY_ATTR {
    return hn::IfThenElse(hn::Gt(x, hn::Zero(d)), gradient, hn::Mul(gradient, slope));
  });
  KINDLING_VECTOR(
      set, "elu",
      [](auto d, auto x, auto alpha) HWY_ATTR {
        const auto bent = hn::Mul(alpha, hn::Expm1(d, hn::Max(x, hn::Set(d, -40))));
        return hn::IfThenElse(hn::Lt(x, hn::Zero(d)), bent, x);
      },
      6);
  KINDLING_VECTOR(
      set, "eluBackward",
      [](auto d, auto gradient, auto x, auto alpha) HWY_ATTR {
        const auto bent = hn::Mul(hn::Mul(gradient, alpha), hn::Exp(d, x));
        return hn::IfThenElse(hn::Le(x, hn::Zero(d)), bent, gradient);
      },
      6);
  KINDLING_VECTOR(
      set, "softplus",
      [](auto d, auto x, auto beta, auto threshold) HWY_ATTR {
        const auto scaled = hn::Mul(x, beta);
        return hn::IfThenElse(hn::Gt(scaled, threshold), x, hn::Div(softplus(d, scaled), beta));
      },
      12);
  KINDLING_VECTOR(
      set, "softplusBackward",
      [](auto d, auto gradient, auto scaled, auto threshold) HWY_ATTR {
        return hn::IfThenElse(hn::Gt(scaled, threshold), gradient, hn::Mul(gradient, sigmoid(d, scaled)));
      },
      6);
}

void addGates(KernelSet& set) {
  KINDLING_VECTOR(
      set, "gelu", [](auto d, auto x) HWY_ATTR { return hn::Mul(x, normalShare(d, x, bell(d, x))); }, 10);
  KINDLING_VECTOR(
      set, "geluBackward",
      [](auto d, auto gradient, auto x) HWY_ATTR {
        const auto height = bell(d, x);
        const auto density = hn::Mul(height, constant(d, 0.3989422804014327));
        return hn::Mul(gradient, hn::MulAdd(x, density, normalShare(d, x, height)));
      },
      10);
  KINDLING_VECTOR(set, "geluTanh", [](auto d, auto x) HWY_ATTR { return hn::Mul(x, tanhShare(d, x)); }, 8);
  KINDLING_VECTOR(
      set, "geluTanhBackward",
      [](auto d, auto gradient, auto x) HWY_ATTR {
        const auto rate = hn::MulAdd(hn::Mul(x, x), constant(d, 3 * kCubic), constant(d, kLinear));
        return hn::Mul(gradient, gatedSlope(d, tanhShare(d, x), hn::Mul(x, rate)));
      },
      8);
  KINDLING_VECTOR(set, "silu", [](auto d, auto x) HWY_ATTR { return hn::Mul(x, sigmoid(d, x)); }, 6);
  KINDLING_VECTOR(
      set, "siluBackward",
      [](auto d, auto gradient, auto x)
          HWY_ATTR { return hn::Mul(gradient, gatedSlope(d, sigmoid(d, x), x)); },
      6);
  KINDLING_VECTOR(set, "mish", [](auto d, auto x) HWY_ATTR { return hn::Mul(x, mishGate(d, x)); }, 6);
  KINDLING_VECTOR(
      set, "mishBackward",
      [](auto d, auto gradient, auto x) HWY_ATTR {
        const auto gate = mishGate(d, x);
        const auto rate = hn::Mul(sigmoid(d, x), hn::NegMulAdd(gate, gate, hn::Set(d, 1)));
        return hn::Mul(gradient, hn::MulAdd(x, rate, gate));
      },
      12);
}

void addActivations(KernelSet& set) {
  addRectifiers(set);
  addGates(set);
  KINDLING_VECTOR(set, "sigmoidBackward", [](auto d, auto gradient, auto result) HWY_ATTR {
    return hn::Mul(gradient, hn::Mul(result, hn::Sub(hn::Set(d, 1), result)));
  });
  KINDLING_VECTOR(set, "tanhBackward", [](auto d, auto gradient, auto result) HWY_ATTR {
    return hn::Mul(gradient, hn::Sub(hn::Set(d, 1), hn::Mul(result, result)));
  });
  KINDLING_VECTOR(
      set, "logSigmoid", [](auto d, auto x) HWY_ATTR { return hn::Neg(softplus(d, hn::Neg(x))); }, 12);
  KINDLING_VECTOR(
      set, "logSigmoidBackward",
      [](auto d, auto gradient, auto x) HWY_ATTR { return hn::Mul(gradient, sigmoid(d, hn::Neg(x))); }, 6);
  // `draw` is uniform below 1. A dropped element is multiplied by 0, so a NaN stays, as in PyTorch.
  KINDLING_VECTOR(
      set, "dropout",
      [](auto d, auto x, auto draw, auto kept) HWY_ATTR {
        return hn::Mul(x, hn::IfThenElseZero(hn::Lt(draw, kept), hn::Div(hn::Set(d, 1), kept)));
      },
      2);
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

KINDLING_KERNEL_FAMILY(addActivations)
