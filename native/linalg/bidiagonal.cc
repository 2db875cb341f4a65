// The last two stages of finding singular values, in steps short enough to be stopped: from an upper band to
// two diagonals, and from those to the values.
#include <utility>

#include "linalg/batch.h"

namespace kindling {
namespace {

// A square matrix whose row i holds the columns from i - width to i + 2 width, which leaves room for the
// bulge.
class Band {
 public:
  explicit Band(const View& rows)
      : size(rows.shape[0]),
        width(rows.shape[1] / 3),
        numbers_(rows.array<double>()),
        vector_(width),
        sums_(2 * width) {}

  // Clears a row beyond its superdiagonal, and chases the bulge that this makes down to the matrix's end.
  void sweep(int64_t first) {
    for (int64_t row = first, column = first + 1; column < size - 1;) {
      const int64_t end = std::min(column + width, size), length = end - column;
      const double rightScale = reflect(at(row, column), 1, length);
      for (int64_t below = row + 1; below < end && rightScale != 0; ++below) {
        double* const numbers = at(below, column);
        double dot = 0;
#pragma omp simd reduction(+ : dot)
        for (int64_t index = 0; index < length; ++index) dot += numbers[index] * vector_[index];
        add(numbers, -rightScale * dot, vector_.data(), length);
      }

      const double leftScale = reflect(at(column, column), 3 * width - 1, length);
      const int64_t rest = leftScale == 0 ? 0 : std::min(end + width, size) - column - 1;
      std::fill_n(sums_.data(), rest, 0.0);
      for (int64_t index = 0; index < length; ++index)
        add(sums_.data(), vector_[index], at(column + index, column + 1), rest);
      for (int64_t index = 0; index < length; ++index)
        add(at(column + index, column + 1), -leftScale * vector_[index], sums_.data(), rest);
      row = std::exchange(column, end);
    }
  }

  const int64_t size, width;

 private:
  double* at(int64_t row, int64_t column) const { return numbers_ + row * (3 * width - 1) + column + width; }

  static void add(double* __restrict target, double factor, const double* __restrict source, int64_t count) {
    for (int64_t index = 0; index < count; ++index) target[index] += factor * source[index];
  }

  // Leaves only the first of these numbers, and gives the scale of the reflector that does so.
  double reflect(double* first, int64_t step, int64_t count) {
    for (int64_t index = 1; index < count; ++index) vector_[index] = std::exchange(first[index * step], 0.0);
    vector_[0] = 1;
    double scale = 0;
    LAPACKE_dlarfg_work(static_cast<int>(count), first, vector_.data() + 1, 1, &scale);
    return scale;
  }

  double* const numbers_;
  const Scratch<double> vector_, sums_;
};

void chaseBand(Call& call, Out<double> rows, int64_t first, int64_t end) {
  require(rows.rank() == 2 && rows.size(1) > 0 && rows.size(1) % 3 == 0 && rows.size(1) < INT_MAX,
          "a band needs three widths of columns");
  require(first >= 0 && end <= rows.size(0), "the band has no such rows");
  if (first >= end) return;
  Band band(rows);
  for (int64_t row = first; row < end; ++row) {
    call.execution.stop.check();
    band.sweep(row);
  }
}

// The diagonal becomes the singular values, in falling order.
void bidiagonalValues(Call&, Out<double> diagonal, Out<double> above) {
  const int64_t size = diagonal.count();
  require(size > 0 && size < INT_MAX / 4 && above.count() == size - 1,
          "the superdiagonal must be one shorter than the diagonal");
  double* const numbers[] = {diagonal.array(), above.array()};
  const auto isFinite = [](double number) { return std::isfinite(number); };
  require(std::all_of(numbers[0], numbers[0] + size, isFinite) &&
              std::all_of(numbers[1], numbers[1] + size - 1, isFinite),
          "the diagonals must be finite");
  // LAPACK uses one more place than the superdiagonal has.
  const Scratch<double> work(5 * static_cast<size_t>(size), Contents::Zeros);
  std::copy_n(numbers[1], size - 1, work.data());
  require(LAPACKE_dbdsqr_work(LAPACK_COL_MAJOR, 'U', static_cast<int>(size), 0, 0, 0, numbers[0], work.data(),
                              nullptr, 1, nullptr, 1, nullptr, 1, work.data() + size) == 0,
          "the singular values did not converge");
}

const Entry chaseBandEntry("chaseBand", "band first end", Device::Cpu, chaseBand);
const Entry bidiagonalValuesEntry("bidiagonalValues", "diagonal above", Device::Cpu, bidiagonalValues);

}  // namespace
}  // namespace kindling
