// Scaled dot-product attention, a block of scores at a time, so that memory grows with the lengths and not
// with their product (Dao et al., 2022). Each tensor is a batch of matrices, and the inputs are broadcast
// over the output's batch. `moments` has two numbers for each query: its largest score, and one over its sum
// of exp(score - largest).
#include <cmath>

#include "linalg/product.h"
#include "loops/block.h"
#include "loops/entry.h"
#include "loops/kernel_set.h"
#include "loops/layout.h"
#include "nn/softmax_loops.h"

namespace kindling {
namespace {

constexpr int64_t kQueries = 96, kKeys = 256;

template <class T>
struct Space {
  // The softmax loops prefetch a row ahead.
  alignas(64) T scores[(kQueries + 1) * kKeys];
  alignas(64) T slopes[kQueries * kKeys];
};

// Makes again, wherever they are needed, the draws that `dropout` would make for the whole matrix of shares.
template <class T>
class Dropout {
 public:
  Dropout(double probability, uint64_t seed, uint64_t firstGroup)
      : isOn(probability > 0), kept_(static_cast<T>(1 - probability)), seed_(seed), firstGroup_(firstGroup) {}

  // Draws for at most kKeys shares from a row-major position on.
  void draw(int64_t position, int64_t count) {
    const int64_t skipped = position % kSampleGroup;
    float draws[kKeys + kSampleGroup];
    uniform_.run(draws, seed_, firstGroup_ + static_cast<uint64_t>(position / kSampleGroup),
                 static_cast<size_t>(divideUp(skipped + count, kSampleGroup)));
    const T kept = kept_, gain = 1 / kept;
    for (int64_t place = 0; place < count; ++place)
      factors_[place] = draws[skipped + place] < kept ? gain : 0;
  }

  void apply(T* values, int64_t count) const {
    for (int64_t place = 0; place < count; ++place) values[place] *= factors_[place];
  }

  const bool isOn;

 private:
  const Catalogue<SamplingKernel>& samplers_ = KernelSet::current().samplers;
  const SamplingKernel& uniform_ = samplers_.at(samplers_.find("uniform"), DType::Float32);
  T kept_, factors_[kKeys];
  uint64_t seed_, firstGroup_;
};

enum Operand { kQuery, kKey, kValue, kOutput, kGradient, kMask };

template <class T>
class Attention {
 public:
  Attention(const Execution& execution, const View& output, const View& moments, const View& query,
            const View& key, const View& value, const View& gradient, const Optional<In<Any>>& mask,
            double scale, bool isCausal)
      : alone{execution.stop, 1},
        batch_(output, 0, output.rank - 2),
        scale_(static_cast<T>(scale)),
        isCausal_(isCausal),
        hasMask_(mask.has_value()) {
    for (const View* view : {&query, &key, &value, &output, &gradient}) {
      factors_[batch_.operands] = Factor::lastOf<T>(*view);
      batch_.add(*view, 0, view->rank - 2);
    }
    const Factor &q = factors_[kQuery], &k = factors_[kKey], &v = factors_[kValue], &o = factors_[kOutput];
    queries = q.rows, keys = k.rows, depth = q.columns, width = v.columns, heads = batch_.count();
    require(query.count() > 0 && key.count() > 0 && output.count() > 0 && k.columns == depth &&
                v.rows == keys && o.rows == queries && o.columns == width && gradient.hasShapeOf(output) &&
                moments.count() == 2 * heads * queries,
            "the operands' shapes do not match");
    if (!mask) return;
    const View& view = *mask;
    require(view.rank >= 2 && view.shape[view.rank - 2] == queries && view.shape[view.rank - 1] == keys &&
                !isComplex(view.dtype),
            "the operands' shapes do not match");
    factors_[kMask] = {
        view.bytes(), view.dtype, queries, keys, view.strides[view.rank - 2], view.strides[view.rank - 1]};
    batch_.add(view, 0, view.rank - 2);
  }

  Cursor headAt(int64_t head) const { return {batch_, head}; }

  Factor rowsOf(const Cursor& head, Operand operand, int64_t first, int64_t count) const {
    return factors_[operand].moved(head.offset(operand)).part(first, 0, count, factors_[operand].columns);
  }

  // How many keys these queries see.
  int64_t keysFor(int64_t first, int64_t count) const {
    return isCausal_ ? std::min(first + count, keys) : keys;
  }

  // Writes a block of masked scores, whose rows are kKeys apart.
  void score(T* scores, const Cursor& head, int64_t first, int64_t rows, int64_t firstKey,
             int64_t columns) const {
    multiplyFloats<T>(alone, {scores, kKeys, scale_, nullptr, 0}, rowsOf(head, kQuery, first, rows),
                      rowsOf(head, kKey, firstKey, columns).transposed());
    for (int64_t row = 0; row < rows; ++row, scores += kKeys) {
      if (isCausal_)
        std::fill(scores + std::clamp<int64_t>(first + row + 1 - firstKey, 0, columns), scores + columns,
                  -INFINITY);
      if (!hasMask_) continue;
      const Factor line = rowsOf(head, kMask, first + row, 1).from(0, firstKey);
      T terms[kKeys];
      gatherPatch(
          terms, dtypeOf<T>(),
          {const_cast<std::byte*>(line.data), line.dtype, columns, line.columnStride * bytesOf(line.dtype)});
      const bool isFlags = line.dtype == DType::Bool;
      for (int64_t column = 0; column < columns; ++column)
        scores[column] += !isFlags ? terms[column] : terms[column] == 0 ? static_cast<T>(-INFINITY) : 0;
    }
  }

  int64_t workOf(int64_t rows) const {
    return static_cast<int64_t>(std::min(
        static_cast<double>(rows) * static_cast<double>(keys) * static_cast<double>((depth + width) / 4 + 6),
        1e9));
  }

  const Execution alone;
  int64_t heads, queries, keys, depth, width;

 private:
  Layout batch_;
  Factor factors_[kMask + 1];
  T scale_;
  bool isCausal_, hasMask_;
};

template <class T>
void attend(const Execution& execution, Out<T> output, Out<T> moments, In<Any> query, In<Any> key,
            In<Any> value, Optional<In<Any>> mask, double scale, bool isCausal, double dropoutP,
            uint64_t seed, uint64_t firstGroup) {
  const Attention<T> all(execution, output, moments, query, key, value, output, mask, scale, isCausal);
  const auto& loops = Compiled<SoftmaxLoops<T>>::current();
  T *const outputs = output.array(), *const found = moments.array();
  const int64_t blocks = divideUp(all.queries, kQueries);
  parallelFor(
      execution, all.heads * blocks, all.workOf(std::min(kQueries, all.queries)),
      [&](int64_t task, int64_t end) {
        T* const scores = threadSpace<Space<T>>().scores;
        Dropout<T> dropout(dropoutP, seed, firstGroup);
        for (; task < end; ++task) {
          const Cursor head = all.headAt(task / blocks);
          const int64_t first = task % blocks * kQueries, rows = std::min(kQueries, all.queries - first);
          const int64_t place = task / blocks * all.queries + first, keys = all.keysFor(first, rows);
          T* const results = outputs + place * all.width;
          T largest[kQueries];
          double sums[kQueries] = {};
          std::fill_n(largest, rows, -INFINITY);
          // A query that has seen nothing but -Infinity has only zeros so far.
          const auto pivotOf = [](T most) { return most == -INFINITY ? 0 : most; };
          for (int64_t firstKey = 0; firstKey < keys; firstKey += kKeys) {
            const int64_t columns = std::min(kKeys, keys - firstKey);
            all.score(scores, head, first, rows, firstKey, columns);
            for (int64_t row = 0; row < rows; ++row) {
              T* const line = scores + row * kKeys;
              const T most = std::max(largest[row], loops.largest(line, columns));
              if (firstKey > 0 && most != largest[row]) {
                const double shrinkage = std::exp(static_cast<double>(largest[row]) - most);
                sums[row] *= shrinkage;
                loops.scale(results + row * all.width, shrinkage, all.width);
              }
              largest[row] = most;
              sums[row] += loops.exponentiate(line, line, pivotOf(most), columns);
              if (!dropout.isOn) continue;
              dropout.draw((place + row) * all.keys + firstKey, columns);
              dropout.apply(line, columns);
            }
            multiplyFloats<T>(all.alone, {results, all.width, 1, firstKey > 0 ? results : nullptr, all.width},
                              Factor::of<T>({scores, rows, columns, kKeys, 1}),
                              all.rowsOf(head, kValue, firstKey, columns));
          }
          for (int64_t row = 0; row < rows; ++row) {
            const double factor = sums[row] == 0 ? 0 : 1 / sums[row];
            loops.scale(results + row * all.width, factor, all.width);
            found[2 * (place + row)] = pivotOf(largest[row]);
            found[2 * (place + row) + 1] = static_cast<T>(factor);
          }
        }
      });
}

// The three gradients have the output's batch, and come in as zeros.
template <class T>
void attendBackward(const Execution& execution, Out<T> forQuery, Out<T> forKey, Out<T> forValue,
                    In<T> gradient, In<T> output, In<T> moments, In<Any> query, In<Any> key, In<Any> value,
                    Optional<In<Any>> mask, double scale, bool isCausal, double dropoutP, uint64_t seed,
                    uint64_t firstGroup) {
  const Attention<T> all(execution, output, moments, query, key, value, gradient, mask, scale, isCausal);
  const auto& loops = Compiled<SoftmaxLoops<T>>::current();
  const auto holds = [&](Out<T> tensor, int64_t rows, int64_t columns) {
    return tensor.count() % all.heads == 0 && tensor.count() / all.heads % rows == 0 &&
           tensor.count() / all.heads / rows == columns;
  };
  require(holds(forQuery, all.queries, all.depth) && holds(forKey, all.keys, all.depth) &&
              holds(forValue, all.keys, all.width),
          "the operands' shapes do not match");
  const T *const gradients = gradient.array(), *const outputs = output.array(),
                 *const found = moments.array();
  T *const queries = forQuery.array(), *const keys = forKey.array(), *const values = forValue.array();
  const auto addingTo = [](T* sums, int64_t stride, double alpha) {
    return Destination<T>{sums, stride, static_cast<T>(alpha), sums, stride};
  };
  parallelFor(execution, all.heads, 2 * all.workOf(all.queries), [&](int64_t index, int64_t end) {
    auto& [scores, slopes] = threadSpace<Space<T>>();
    Dropout<T> dropout(dropoutP, seed, firstGroup);
    for (; index < end; ++index) {
      const Cursor head = all.headAt(index);
      for (int64_t first = 0; first < all.queries; first += kQueries) {
        const int64_t rows = std::min(kQueries, all.queries - first), place = index * all.queries + first;
        const Factor given = all.rowsOf(head, kGradient, first, rows);
        double totals[kQueries];
        for (int64_t row = 0, at = place * all.width; row < rows; ++row, at += all.width)
          totals[row] = loops.total(gradients + at, outputs + at, all.width);
        for (int64_t firstKey = 0, seen = all.keysFor(first, rows); firstKey < seen; firstKey += kKeys) {
          const int64_t columns = std::min(kKeys, seen - firstKey), keyPlace = index * all.keys + firstKey;
          all.score(scores, head, first, rows, firstKey, columns);
          multiplyFloats<T>(all.alone, {slopes, kKeys, 1, nullptr, 0}, given,
                            all.rowsOf(head, kValue, firstKey, columns).transposed());
          for (int64_t row = 0; row < rows; ++row) {
            T *const shares = scores + row * kKeys, *const slope = slopes + row * kKeys;
            loops.exponentiate(shares, shares, found[2 * (place + row)], columns);
            loops.scale(shares, found[2 * (place + row) + 1], columns);
            if (dropout.isOn) {
              dropout.draw((place + row) * all.keys + firstKey, columns);
              dropout.apply(slope, columns);
            }
            loops.backward(slope, slope, shares, totals[row], columns);
            if (dropout.isOn) dropout.apply(shares, columns);
          }
          const Factor shares = Factor::of<T>({scores, rows, columns, kKeys, 1}),
                       slope = Factor::of<T>({slopes, rows, columns, kKeys, 1});
          multiplyFloats(all.alone, addingTo(values + keyPlace * all.width, all.width, 1),
                         shares.transposed(), given);
          multiplyFloats(all.alone, addingTo(keys + keyPlace * all.depth, all.depth, scale),
                         slope.transposed(), all.rowsOf(head, kQuery, first, rows));
          multiplyFloats(all.alone, addingTo(queries + place * all.depth, all.depth, scale), slope,
                         all.rowsOf(head, kKey, firstKey, columns));
        }
      }
    }
  });
}

const Entry forward("attention",
                    "output moments query key value mask scale isCausal dropoutP seed firstGroup",
                    Device::Cpu, attend<float>, attend<double>);
const Entry backward("attentionBackward",
                     "forQuery forKey forValue gradient output moments query key value mask scale isCausal "
                     "dropoutP seed firstGroup",
                     Device::Cpu, attendBackward<float>, attendBackward<double>);

}  // namespace
}  // namespace kindling
