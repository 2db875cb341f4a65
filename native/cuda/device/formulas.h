// Each of these takes what the function of kernels/ that defines a kernel takes, and gives a function of
// elements.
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

// The fast way is the C library's here too.
auto within(auto, bool, auto x, auto, auto exact) { return exact(x); }

}  // namespace kindling::cuda
