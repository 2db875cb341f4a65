// Matrix products on cuBLAS, and distances. Float32 is never rounded to TF32, and half types are summed in
// float32.
#include "cuda/products.h"

#include <cmath>

#include "loops/layout.h"

namespace kindling::cuda {
namespace {

// One call of cuBLAS does at most this many multiplications, so that Stop is heard between calls.
constexpr double kMostProducts = 0x1p40;
// This many take about as long as moving one element.
constexpr double kProductsPerWork = 64;

// cuBLAS's numbers for these.
constexpr int kDefaultAlgorithm = -1, kComputeFloat32 = 68, kComputeFloat64 = 70;

int blasTypeOf(const View& view) {
  switch (view.dtype) {
    case DType::Float32:
      return 0;
    case DType::Float64:
      return 1;
    case DType::Float16:
      return 2;
    case DType::BFloat16:
      return 14;
    default:
      view.refuseType();
  }
}

int asInt(int64_t size) {
  require(size <= INT32_MAX, "a matrix has more than 2^31 rows or columns, which cuBLAS cannot take");
  return static_cast<int>(size);
}

// A view's last two dimensions.
struct Matrix {
  explicit Matrix(const View& view) {
    require(view.rank >= 2, "expected a matrix");
    rows = view.shape[view.rank - 2], columns = view.shape[view.rank - 1];
    const int64_t down = view.strides[view.rank - 2], across = view.strides[view.rank - 1];
    const auto isPacked = [](int64_t lines, int64_t lineStride, int64_t length, int64_t stride) {
      return (length == 1 || stride == 1) && (lines == 1 || lineStride >= length);
    };
    isTransposed = !isPacked(rows, down, columns, across);
    require(!isTransposed || isPacked(columns, across, rows, down), "BLAS cannot read these strides");
    leading = asInt(isTransposed ? (columns == 1 ? rows : across) : (rows == 1 ? columns : down));
  }

  int64_t rows, columns;
  bool isTransposed;
  int leading;
};

// cuBLAS has no integers, so these are sums of products.
void multiplyIntegers(const Stream& stream, const View& output, const View& left, const View& right,
                      bool adds) {
  const auto withNewDim = [](const View& view, int fromEnd) {
    Sizes shape = shapeOf(view), strides = stridesOf(view);
    shape.insert(shape.end() - fromEnd, 1);
    strides.insert(strides.end() - fromEnd, 0);
    return view.restrided(shape, strides);
  };
  Sizes shape = shapeOf(output);
  const View sums = adds ? stream.temporary(output.dtype, shape) : output;
  shape.push_back(left.shape[left.rank - 1]);
  stream.reduce(reducer("sum", output.dtype), sums, shape, {"a * b"},
                {reads("a", withNewDim(left, 1)), reads("b", withNewDim(transposed(right), 2))});
  if (adds) stream.map({"y = x + sum;"}, {writes("y", output), reads("x", output), reads("sum", sums)});
}

}  // namespace

void multiply(const Stream& stream, const View& output, const View& left, const View& right, bool adds) {
  const Matrix c(output), a(left), b(right);
  require(a.rows == c.rows && b.columns == c.columns && a.columns == b.rows,
          "the matrices' shapes do not match");
  require(output.count() > 0 && a.columns > 0, "expected matrices that are not empty");
  require(!c.isTransposed, "BLAS cannot write these strides");
  left.requireType(output.dtype);
  right.requireType(output.dtype);
  if (output.dtype == DType::Int64) return multiplyIntegers(stream, output, left, right, adds);
  const int type = blasTypeOf(output);
  const int64_t bytes = bytesOf(output.dtype);

  const double products = static_cast<double>(c.rows * c.columns) * static_cast<double>(a.columns);
  if (products > kMostProducts) {
    const bool byRows = c.rows >= c.columns;
    const int64_t size = std::max(c.rows, c.columns), half = size / 2 >= 256 ? size / 512 * 256 : size / 2;
    for (const auto& [start, count] : {std::pair{int64_t{0}, half}, std::pair{half, size - half}}) {
      const auto part = [&](const View& view) {
        return narrowed(view, view.rank - (byRows ? 2 : 1), start, count);
      };
      multiply(stream, part(output), byRows ? part(left) : left, byRows ? right : part(right), adds);
    }
    return;
  }

  // cuBLAS walks the longest dimension of the batch, and this walks the others.
  Layout batch(output, 0, output.rank - 2);
  for (const View* view : {&output, &left, &right}) batch.add(*view, 0, view->rank - 2);
  batch.merge();
  std::swap(batch.dims[0], *std::max_element(batch.dims, batch.dims + batch.rank,
                                             [](const auto& x, const auto& y) { return x.size < y.size; }));
  const Layout::Dimension& inner = batch.dims[0];
  const bool goesForward = std::ranges::all_of(inner.steps, [](int64_t step) { return step >= 0; });
  const auto most =
      goesForward ? static_cast<int64_t>(std::min<double>(kMostProducts / products, INT32_MAX)) : 1;

  const bool isDouble = output.dtype == DType::Float64;
  const double doubles[] = {0, 1};
  const float floats[] = {0, 1};
  const auto factor = [&](bool isOne) {
    return isDouble ? static_cast<const void*>(doubles + isOne) : floats + isOne;
  };
  Cursor at(batch, 0);
  for (int64_t remaining = batch.count(); remaining > 0;) {
    const int64_t count = std::min(most, inner.size - at.index(0));
    // cuBLAS reads columns, so it is asked for the transpose: right' left'.
    stream.gpu.withBlas(
        stream.execution.stop,
        static_cast<int64_t>(products / kProductsPerWork +
                             static_cast<double>((c.rows + c.columns) * a.columns + c.rows * c.columns)) *
            count,
        [&](Handle blas) {
          return api().cublasGemmStridedBatchedEx(
              blas, b.isTransposed, a.isTransposed, asInt(c.columns), asInt(c.rows), asInt(a.columns),
              factor(true), right.bytes() + at.offset(2), type, b.leading, inner.steps[2] / bytes,
              left.bytes() + at.offset(1), type, a.leading, inner.steps[1] / bytes, factor(adds),
              output.bytes() + at.offset(0), type, c.leading, inner.steps[0] / bytes, asInt(count),
              isDouble ? kComputeFloat64 : kComputeFloat32, kDefaultAlgorithm);
        });
    remaining -= count;
    at.advance(count);
  }
}

namespace {

void matmul(const Execution& execution, Out<Any> output, In<Any> left, In<Any> right) {
  multiply(Stream(execution, output), output, left, right);
}

void linear(const Execution& execution, Out<Any> output, In<Any> input, In<Any> weight, In<Any> bias) {
  const Stream stream(execution, output);
  stream.copy(output, bias);
  multiply(stream, output, input, transposed(weight), true);
}

// As in linalg/distances.cc.
void distances(const Execution& execution, Out<Any> output, In<Any> first, In<Any> second, double p) {
  require(output.rank() == 3 && first.rank() == 3 && second.rank() == 3, "expected three 3-d tensors");
  constexpr DType wide = DType::Float64;
  const int64_t batch = output.size(0), rows = output.size(1), columns = output.size(2),
                length = first.size(2);
  const Stream stream(execution, output);
  if (length == 0) return stream.map({"y = 0;"}, {writes("y", output, wide)});
  const bool needsRoot = p != 0 && p != 1 && p != 2 && p < INFINITY;
  const View totals = needsRoot ? stream.temporary(wide, shapeOf(output)) : output.view;
  stream.reduce(reducer(p == 2         ? "length"
                        : p < INFINITY ? "sum"
                                       : "amax",
                        wide),
                totals, {batch, rows, columns, length},
                {needsRoot ? "pow(fabs(a - b), p)"
                 : p == 0  ? "fabs(a - b) > 0 ? 1 : a - b"
                           : "fabs(a - b)"},
                {reads("a", reshaped(first, {batch, rows, 1, length}), wide),
                 reads("b", reshaped(second, {batch, 1, columns, length}), wide), constant("p", p, wide)});
  if (needsRoot)
    stream.map({"y = pow(total, 1 / p);"},
               {writes("y", output, wide), reads("total", totals), constant("p", p, wide)});
}

const Entry matmulEntry("matmul", "output left right", Device::Cuda, matmul);
const Entry linearEntry("linear", "output input weight bias", Device::Cuda, linear);
const Entry distancesEntry("distances", "output first second p", Device::Cuda, distances);

}  // namespace
}  // namespace kindling::cuda
