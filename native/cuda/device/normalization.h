// Softmax and layer normalisation, along the middle of contiguous [outer, length, inner] tensors. nn/ says
// what they mean.
#pragma once

#include "cuda/device/team.h"

namespace kindling::cuda {

template <class T>
struct Sums {
  T first, second;
};

class Line {
 public:
  Line(const Teams& teams, int64_t inner)
      : team(teams, blockIdx.x),
        length_(team.hasLine ? teams.length : 0),
        inner_(inner),
        first_(team.line / inner * teams.length * inner + team.line % inner) {}

  // Calls body(place in the tensor, position in the line) for this thread's share.
  __forceinline__ void forEach(auto body) const {
#pragma unroll 4
    for (int64_t position = team.lane; position < length_; position += team.lanes)
      body(first_ + position * inner_, position);
  }

  // Of the whole line. add(sums, place, position) takes an element in. A few dozen are added in their own
  // type at a time, since most cards are slow at float64.
  template <class T>
  __forceinline__ Sums<double> sums(auto add) const {
    constexpr int64_t kAtOnce = 32;
    Sums<double> own{};
    for (int64_t position = team.lane; position < length_;) {
      Sums<T> few{};
      const int64_t end = std::min(position + kAtOnce * team.lanes, length_);
#pragma unroll 4
      for (; position < end; position += team.lanes) add(few, first_ + position * inner_, position);
      own.first += few.first, own.second += few.second;
    }
    return team.merged(own, [](auto& a, auto b) { a.first += b.first, a.second += b.second; });
  }

  const Team team;

 private:
  const int64_t length_, inner_, first_;
};

template <class T>
__global__ void softmax(T* __restrict__ y, const T* __restrict__ x, Teams teams, int64_t inner,
                        int64_t isLogarithm, int64_t allowsEmpty) {
  const Line line(teams, inner);
  T pivot = -INFINITY;
  line.forEach([&](int64_t place, int64_t) { pivot = std::max(pivot, x[place]); });
  pivot = line.team.merged(pivot, [](T& a, T b) { a = std::max(a, b); });
  if (allowsEmpty && pivot == -INFINITY) pivot = 0;
  const double sum =
      line.sums<T>([&](auto& sums, int64_t place, int64_t) { sums.first += exp(x[place] - pivot); }).first;
  const T factor = isLogarithm ? log(static_cast<T>(sum)) : sum == 0 ? 0 : 1 / static_cast<T>(sum);
  line.forEach([&](int64_t place, int64_t) {
    y[place] = isLogarithm ? x[place] - pivot - factor : exp(x[place] - pivot) * factor;
  });
}

template <class T>
__global__ void softmaxBackward(T* __restrict__ slopes, const T* __restrict__ g, const T* __restrict__ y,
                                Teams teams, int64_t inner, int64_t isLogarithm) {
  const Line line(teams, inner);
  const T total = line.sums<T>([&](auto& sums, int64_t place, int64_t) {
                        sums.first += isLogarithm ? g[place] : g[place] * y[place];
                      })
                      .first;
  line.forEach([&](int64_t place, int64_t) {
    slopes[place] = isLogarithm ? g[place] - exp(y[place]) * total : y[place] * (g[place] - total);
  });
}

template <class T>
__global__ void layerNorm(T* __restrict__ y, T* moments, const T* __restrict__ x, const T* weight,
                          const T* bias, Teams teams, double eps, int64_t isCentred) {
  const Line line(teams, 1);
  const double share = 1.0 / teams.length;
  const T guess =
      isCentred
          ? line.sums<T>([&](auto& sums, int64_t place, int64_t) { sums.first += x[place]; }).first * share
          : 0;
  const auto about = line.sums<T>([&](auto& sums, int64_t place, int64_t) {
    const T distance = x[place] - guess;
    sums.first += distance, sums.second += distance * distance;
  });
  const double miss = isCentred ? about.first * share : 0;
  const T centre = guess + miss, scale = 1 / sqrt(std::max(about.second * share - miss * miss, 0.0) + eps);
  if (line.team.hasLine && line.team.lane == 0)
    moments[2 * line.team.line] = centre, moments[2 * line.team.line + 1] = scale;
  line.forEach([&](int64_t place, int64_t position) {
    y[place] = fma((x[place] - centre) * scale, weight ? weight[position] : 1, bias ? bias[position] : 0);
  });
}

template <class T>
__global__ void layerNormBackward(T* __restrict__ slopes, const T* __restrict__ g, const T* __restrict__ x,
                                  const T* moments, const T* weight, Teams teams, int64_t isCentred) {
  const Line line(teams, 1);
  const T* const own = moments + (line.team.hasLine ? 2 * line.team.line : 0);
  const T centre = own[0];
  const double scale = own[1], share = -scale / teams.length;
  const auto weighted = [&](int64_t place, int64_t position) {
    return weight ? g[place] * weight[position] : g[place];
  };
  const auto totals = line.sums<T>([&](auto& sums, int64_t place, int64_t position) {
    const T arriving = weighted(place, position);
    sums.first += arriving, sums.second += arriving * (x[place] - centre);
  });
  const T slope = totals.second * scale * scale * share, gain = scale,
          shift = isCentred ? totals.first * share : 0;
  line.forEach([&](int64_t place, int64_t position) {
    slopes[place] = fma(x[place] - centre, slope, fma(weighted(place, position), gain, shift));
  });
}

}  // namespace kindling::cuda
