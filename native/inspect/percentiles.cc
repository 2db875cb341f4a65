// Finds exact percentiles of the finite elements, interpolated as NumPy's "linear" method does. It is a radix
// selection: each value has a key that sorts as it does, and a pass counts the next 16 bits of the keys that
// begin as a wanted one does. Two passes settle float32 and narrower types, and four the rest. A thread needs
// at most 1 MB for each percentile, however large the tensor is.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "inspect/keys.h"
#include "inspect/scan.h"

namespace kindling {
namespace {

constexpr int64_t kMostFractions = 16;
const Constants limits{{"mostPercentiles", kMostFractions}};
constexpr int kDigitBits = 16;
constexpr size_t kDigits = size_t{1} << kDigitBits;

double interpolate(double low, double high, double share) {
  const double gap = high - low;
  if (!std::isfinite(gap)) return std::lerp(low, high, share);
  return share < 0.5 ? low + gap * share : high - gap * (1 - share);
}

class Percentiles : public Scan {
 public:
  explicit Percentiles(Call& call) : Scan(call) {
    const View given = call.input();
    require(given.count() <= kMostFractions, "at most 16 percentiles can be found at once");
    fractions_.assign(given.array<const double>(), given.array<const double>() + given.count());
    for (const double fraction : fractions_)
      require(fraction >= 0 && fraction <= 1, "a percentile's fraction must be from 0 to 1");
  }

  double work() const override { return walk_.work() * keyBits_ / kDigitBits; }

  const Walk* startPass(int pass) override {
    if (pass > 0) settleDigit(pass == 1);
    shift_ = keyBits_ - (pass + 1) * kDigitBits;
    return shift_ >= 0 && !prefixes_.empty() ? &walk_ : nullptr;
  }

  void read(int64_t, const Box& piece) override {
    std::unique_ptr<Counts> counts = takeCounts();
    Block spare, kept;
    walk_.forEachPortion(piece, [&](const Portion& portion) {
      const double* values = operand_.values(portion, spare);
      for (size_t group = 0; group < prefixes_.size(); ++group) {
        const uint64_t last = prefixes_[group] + ((uint64_t{kDigits} << shift_) - 1);
        const int64_t count =
            kernels_.keepWithin(values, portion.count(), valueOf(prefixes_[group]), valueOf(last), kept);
        (keyBits_ == 32 ? countDigits<NarrowKeys> : countDigits<WideKeys>)(kept.as<double>(), count, shift_,
                                                                           counts->data() + group * kDigits);
      }
    });
    const std::lock_guard lock(mutex_);
    counts_.push_back(std::move(counts));
  }

  Findings finish() override {
    std::vector<double> values;
    for (size_t each = 0; each < shares_.size(); ++each) {
      values.push_back(
          interpolate(valueOf(wanted_[2 * each].key), valueOf(wanted_[2 * each + 1].key), shares_[each]));
    }
    return {{"values", values}};
  }

 private:
  // For each prefix, how many keys go on with each digit.
  using Counts = Scratch<int64_t>;

  struct Wanted {
    // The digits that are settled, and then zeros.
    uint64_t key;
    // Its rank among the elements whose keys start with those digits.
    int64_t rank;
  };

  template <class Keyed>
  static void countDigits(const double* values, int64_t count, int shift, int64_t* counts) {
    for (int64_t index = 0; index < count; ++index) ++counts[(Keyed::of(values[index]) >> shift) % kDigits];
  }

  bool fitsFloat32() const {
    const DType dtype = operand_.first().dtype;
    return !operand_.isDifference() && (bytesOf(dtype) < 4 || dtype == DType::Float32);
  }

  double valueOf(uint64_t key) const {
    return keyBits_ == 32 ? NarrowKeys::valueOf(static_cast<uint32_t>(key)) : WideKeys::valueOf(key);
  }

  std::unique_ptr<Counts> takeCounts() {
    const std::lock_guard lock(mutex_);
    if (counts_.empty()) return std::make_unique<Counts>(prefixes_.size() * kDigits, Contents::Zeros);
    std::unique_ptr<Counts> counts = std::move(counts_.back());
    counts_.pop_back();
    return counts;
  }

  // Each fraction falls between two elements.
  void chooseRanks(int64_t readCount) {
    const int64_t last = readCount * walk_.repeats() - 1;
    if (last < 0) return;
    for (const double fraction : fractions_) {
      const double place = fraction * static_cast<double>(last);
      const auto below = static_cast<int64_t>(place);
      shares_.push_back(place - static_cast<double>(below));
      for (const int64_t rank : {below, below + 1})
        wanted_.push_back({0, std::min(rank, last) / walk_.repeats()});
    }
  }

  void settleDigit(bool isFirst) {
    const std::unique_ptr<Counts> totals = takeCounts();
    for (const auto& counts : std::exchange(counts_, {})) {
      for (size_t index = 0; index < prefixes_.size() * kDigits; ++index)
        (*totals)[index] += (*counts)[index];
    }
    if (isFirst) chooseRanks(std::reduce(totals->data(), totals->data() + kDigits));

    std::vector<uint64_t> longer;
    for (Wanted& wanted : wanted_) {
      const int64_t* counts =
          totals->data() + (std::ranges::find(prefixes_, wanted.key) - prefixes_.begin()) * kDigits;
      uint64_t digit = 0;
      while (digit < kDigits - 1 && wanted.rank >= counts[digit]) wanted.rank -= counts[digit++];
      wanted.key |= digit << shift_;
      if (std::ranges::find(longer, wanted.key) == longer.end()) longer.push_back(wanted.key);
    }
    prefixes_ = longer;
  }

  const Walk walk_{operand_};
  const int keyBits_ = fitsFloat32() ? 32 : 64;
  std::vector<double> fractions_;
  // How far each fraction lies from its lower element to its upper one.
  std::vector<double> shares_;
  std::vector<Wanted> wanted_;
  // The distinct keys of `wanted_`.
  std::vector<uint64_t> prefixes_{0};
  // Where the digit that this pass counts lies in a key.
  int shift_ = 0;
  std::mutex mutex_;
  // The tables of counts that no thread is adding to just now.
  std::vector<std::unique_ptr<Counts>> counts_;
};

const ScanKind percentiles("percentiles", "Operand operand, Tensor fractions",
                           std::in_place_type<Percentiles>);

}  // namespace
}  // namespace kindling
