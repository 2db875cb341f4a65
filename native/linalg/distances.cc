// The distance between each pair of points, without the tensor of all their differences.
#include <cmath>

#include "loops/entry.h"

namespace kindling {
namespace {

// In float64, where no difference between two float32 values overflows when it is squared.
template <class T, class Term>
double sumOver(const T* a, const T* b, int64_t count, const Term& term) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int64_t index = 0; index < count; ++index) sum += term(std::abs(double{a[index]} - b[index]));
  return sum;
}

double largerOf(double largest, double gap) { return gap > largest || gap != gap ? gap : largest; }

// The sum of the gaps' p-th powers, or for an infinite p the largest gap.
template <class T>
double totalOf(const T* a, const T* b, int64_t count, double p) {
  if (p == 2) return sumOver(a, b, count, [](double gap) { return gap * gap; });
  if (p == 1) return sumOver(a, b, count, [](double gap) { return gap; });
  if (p == 0) return sumOver(a, b, count, [](double gap) { return gap > 0 ? 1 : gap; });
  if (p < INFINITY) return sumOver(a, b, count, [p](double gap) { return std::pow(gap, p); });
  double largest = 0;
  for (int64_t index = 0; index < count; ++index)
    largest = largerOf(largest, std::abs(double{a[index]} - b[index]));
  return largest;
}

template <class T>
double distance(const StopFlag& stop, const T* a, const T* b, int64_t count, double p) {
  double total = totalOf(a, b, std::min(count, kWorkBetweenPolls), p);
  for (int64_t done = kWorkBetweenPolls; done < count; done += kWorkBetweenPolls) {
    stop.check();
    const double part = totalOf(a + done, b + done, std::min(count - done, kWorkBetweenPolls), p);
    total = p < INFINITY ? total + part : largerOf(total, part);
  }
  if (p == 2) return std::sqrt(total);
  return p == 1 || p == 0 || !(p < INFINITY) ? total : std::pow(total, 1 / p);
}

// Each tensor is a contiguous batch of matrices, and the inputs have a point in each row.
template <class T>
void distances(const Execution& execution, Out<T> output, In<T> first, In<T> second, double p) {
  require(output.rank() == 3 && first.rank() == 3 && second.rank() == 3, "expected three 3-d tensors");
  const int64_t batch = output.size(0), rows = output.size(1), columns = output.size(2);
  const int64_t length = first.size(2);
  require(first.size(0) == batch && first.size(1) == rows && second.size(0) == batch &&
              second.size(1) == columns && second.size(2) == length,
          "the operands' shapes do not match");
  const int64_t termWork = p == 0 || p == 1 || p == 2 || p == INFINITY ? 4 : 64;
  T* target = output.array();
  const T* firstPoints = first.array();
  const T* secondPoints = second.array();
  parallelFor(execution, output.count(), (length + 4) * termWork, [&](int64_t begin, int64_t end) {
    for (int64_t row = begin / columns; begin < end; ++row) {
      const T* a = firstPoints + row * length;
      const T* b = secondPoints + (row / rows * columns + begin % columns) * length;
      for (const int64_t stop = std::min(end, (row + 1) * columns); begin < stop; ++begin, b += length)
        target[begin] = static_cast<T>(distance(execution.stop, a, b, length, p));
    }
  });
}

const Entry distancesEntry("distances", "output first second p", Device::Cpu, distances<float>,
                           distances<double>);

}  // namespace
}  // namespace kindling
