// What KINDLING_SCALAR, KINDLING_VECTOR and KINDLING_MENDED mean on a GPU. Each takes the macro's arguments
// after the first, and gives a function of single elements.
#pragma once

namespace kindling::cuda {

auto scalarFormula(auto, const char*, auto function, int = 1) {
  return [=](auto... x) { return function(valueOf(x)...); };
}

auto vectorFormula(const char*, auto function, int = 1) {
  return
      [=](auto first, auto... rest) { return function(hn::ScalableTag<decltype(first)>(), first, rest...); };
}

auto mendedFormula(const char* name, auto fast, auto exact, int) {
  return [=](auto... x) {
    const auto result = vectorFormula(name, fast)(x...);
    return result == result ? result : exact(x...);
  };
}

// On the CPU this mends Highway's functions outside their range. CUDA's own hold everywhere.
auto within(auto, bool, auto x, auto, auto exact) { return exact(x); }

}  // namespace kindling::cuda
