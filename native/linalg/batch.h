// Walks a batch of column-major matrices, and the vectors and scalars that go with them.
#pragma once

#include <initializer_list>
#include <mutex>

#include "linalg/lapack.h"
#include "loops/entry.h"

namespace kindling {

// A status beside LAPACK's own, of which 0 is success and the positive ones are each routine's to define.
inline constexpr int kNotFinite = -1000;

// The distance between the columns of a packed matrix, which LAPACK wants to be at least 1.
constexpr int leading(int rows) { return std::max(rows, 1); }

template <class T>
bool areFinite(const T* values, int64_t count) {
  return std::all_of(values, values + count, [](T value) { return std::isfinite(value); });
}

// The position, from 1, of the first element of a square matrix's diagonal that passes the test; or 0.
template <class T, class Test>
int findOnDiagonal(const T* matrix, int order, const Test& test) {
  for (int64_t position = 0; position < order; ++position) {
    if (test(matrix[position * order + position])) return static_cast<int>(position) + 1;
  }
  return 0;
}

// The size of one of a view's last dimensions: 1 is the last.
int sizeFromEnd(const View& view, int place);

class Batch {
 public:
  // All but the last two dimensions of `leader` are the batch. Other operands are broadcast over it.
  Batch(Call& call, const View& leader);

  // The sizes of the leader's matrices.
  const int rows, columns;

  // One operand's item for each position in the batch.
  template <class T>
  struct Items {
    T* operator[](int64_t index) const { return first + batch.offsetOf(view, rank, index); }

    const Batch& batch;
    const View& view;
    int rank;
    T* first;
  };

  // Checks that each item has these sizes, and lies in column-major order without gaps.
  template <class T>
  Items<T> items(TensorArgument<T> tensor, std::initializer_list<int> sizes) const {
    checkItems(tensor, sizes);
    if constexpr (!std::is_const_v<T>) checkApart(tensor, tensor.rank() - static_cast<int>(sizes.size()));
    return {*this, tensor.view, tensor.rank() - static_cast<int>(sizes.size()), tensor.data()};
  }

  // Calls body(index, workspace), which gives a status, for each of the leader's matrices unless they are
  // empty. Replies with the first status that is not 0, and its index. `depth` is roughly the number of
  // multiplications for each element of the leader.
  template <class T, class Body>
  void run(double depth, const Body& body) const {
    std::mutex mutex;
    int64_t failedIndex = count_;
    int failedStatus = 0;
    share(depth, [&](int64_t begin, int64_t end) {
      Workspace<T> workspace;
      for (int64_t index = begin; index < end; ++index) {
        call_.execution.stop.check();
        const int status = body(index, workspace);
        if (status == 0) continue;
        require(status > 0 || status == kNotFinite, "LAPACK refused an argument");
        const std::lock_guard lock(mutex);
        if (index < failedIndex) failedIndex = index, failedStatus = status;
      }
    });
    call_.reply(0, failedStatus);
    call_.reply(1, static_cast<double>(failedIndex));
  }

 private:
  // Below this many multiplications, a batch is better shared out by matrix than within each one.
  static constexpr double kSmallProblem = 0x1p25;
  // Up to this many, LAPACK gains little from threads of its own.
  static constexpr double kLargeProblem = 0x1p31;

  template <class Body>
  void share(double depth, const Body& body) const {
    const double products = depth * rows * columns;
    std::optional<OneBlasThread> alone;
    if (products <= kLargeProblem) alone.emplace();
    if (products > kSmallProblem) return body(0, count_);
    parallelFor(call_.execution, count_, static_cast<int64_t>(products) + 1000, body);
  }

  void checkItems(const View& view, std::initializer_list<int> sizes) const;
  void checkApart(const View& view, int rank) const;
  int64_t offsetOf(const View& view, int rank, int64_t index) const;

  Call& call_;
  const View& leader_;
  const int64_t count_;
};

}  // namespace kindling
