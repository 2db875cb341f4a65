#include <algorithm>

#include "kernels/small_floats.h"
#include "stand_in.h"

namespace stand_in {
namespace {

using kindling::BFloat16, kindling::Float16;

constexpr int kInvalid = 7;
enum Type { kFloat = 0, kDouble = 1, kHalf = 2, kBFloat = 14 };

double read(const void* matrix, int type, long long place) {
  if (type == kHalf) return static_cast<const Float16*>(matrix)[place].toFloat();
  if (type == kBFloat) return static_cast<const BFloat16*>(matrix)[place].toFloat();
  return type == kFloat ? static_cast<const float*>(matrix)[place]
                        : static_cast<const double*>(matrix)[place];
}

void write(void* matrix, int type, long long place, double value) {
  if (type == kHalf) static_cast<Float16*>(matrix)[place] = Float16::fromFloat(static_cast<float>(value));
  if (type == kBFloat) static_cast<BFloat16*>(matrix)[place] = BFloat16::fromFloat(static_cast<float>(value));
  if (type == kFloat) static_cast<float*>(matrix)[place] = static_cast<float>(value);
  if (type == kDouble) static_cast<double*>(matrix)[place] = value;
}

}  // namespace

extern "C" {

int cublasCreate_v2(void** blas) { return *blas = nullptr, 0; }
int cublasSetMathMode(void*, int) { return 0; }

int cublasGemmStridedBatchedEx(void*, int transposesA, int transposesB, int m, int n, int k,
                               const void* alpha, const void* a, int aType, int lda, long long aStride,
                               const void* b, int bType, int ldb, long long bStride, const void* beta,
                               void* c, int cType, int ldc, long long cStride, int batch, int computeType,
                               int) {
  if (lda < std::max(transposesA ? k : m, 1) || ldb < std::max(transposesB ? n : k, 1) ||
      ldc < std::max(m, 1) || computeType != (cType == kDouble ? 70 : 68))
    return kInvalid;
  const Access access;
  const int factorType = cType == kDouble ? kDouble : kFloat;
  const long long terms = k - setting("CUDA_STAND_IN_WRONG_SUMS", 0);
  for (long long item = 0; item < batch; ++item) {
    for (long long column = 0; column < n; ++column) {
      for (long long row = 0; row < m; ++row) {
        double sum = 0;
        for (long long term = 0; term < terms; ++term) {
          sum += read(a, aType, item * aStride + (transposesA ? row * lda + term : term * lda + row)) *
                 read(b, bType, item * bStride + (transposesB ? term * ldb + column : column * ldb + term));
        }
        const long long place = item * cStride + column * ldc + row;
        const double kept = read(beta, factorType, 0);
        write(c, cType, place,
              read(alpha, factorType, 0) * sum + (kept == 0 ? 0 : kept * read(c, cType, place)));
      }
    }
  }
  return 0;
}
}

}  // namespace stand_in
