#include "linalg/batch.h"

namespace kindling {
namespace {

const Constants statuses{{"status.notFinite", kNotFinite}};

constexpr char kTooLarge[] = "the matrix has more elements than LAPACK's 32-bit integers can count";

}  // namespace

int sizeFromEnd(const View& view, int place) {
  require(view.rank >= place, "the tensor has too few dimensions");
  const int64_t size = view.shape[view.rank - place];
  require(size <= INT_MAX, kTooLarge);
  return static_cast<int>(size);
}

Batch::Batch(Call& call, const View& leader)
    : rows(sizeFromEnd(leader, 2)),
      columns(sizeFromEnd(leader, 1)),
      call_(call),
      leader_(leader),
      count_(leader.count() == 0 ? 0 : leader.count() / rows / columns) {}

void Batch::checkItems(const View& view, std::initializer_list<int> sizes) const {
  const int rank = view.rank - static_cast<int>(sizes.size());
  const int missing = leader_.rank - 2 - rank;
  require(rank >= 0 && missing >= 0, "an operand has the wrong number of dimensions");
  int dim = 0;
  for (; dim < rank; ++dim) {
    require(view.shape[dim] == 1 || view.shape[dim] == leader_.shape[missing + dim],
            "the operands' batches do not match");
  }
  int64_t count = 1;
  for (const int size : sizes) {
    require(view.shape[dim] == size, "the operands' shapes do not match");
    require(size == 1 || view.strides[dim] == count || view.count() == 0, "LAPACK cannot read these strides");
    count *= size;
    require(count <= INT_MAX, kTooLarge);
    ++dim;
  }
}

// LAPACK can loop for ever on a matrix that another thread is writing.
void Batch::checkApart(const View& view, int rank) const {
  if (view.count() == 0 || count_ == 0) return;
  int64_t items = 1, step = 1;
  for (int dim = view.rank - 1; dim >= 0; step *= view.shape[dim--]) {
    if (dim >= rank) continue;
    require(view.shape[dim] == 1 || view.strides[dim] == step, "results must lie one after another");
    items *= view.shape[dim];
  }
  require(items == count_, "the operands' batches do not match");
}

int64_t Batch::offsetOf(const View& view, int rank, int64_t index) const {
  if (view.count() == 0) return 0;
  int64_t offset = 0;
  for (int dim = rank - 1, shared = leader_.rank - 3; dim >= 0; --dim, --shared) {
    if (view.shape[dim] > 1) offset += index % leader_.shape[shared] * view.strides[dim];
    index /= leader_.shape[shared];
  }
  return offset;
}

}  // namespace kindling
