// A scan reads every element of an operand, piece by piece and on many threads, and reports what it found. It
// reads storage where it lies, aligned or not, so a mapped file is never copied. Its kernels see float64, and
// a complex element by its magnitude, so a histogram and percentiles round an integer above 2^53. Each kind
// of scan is one file in this folder, and a function in app/torch/inspect-scans.ts.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <variant>

#include "inspect/walk.h"

namespace kindling {

// Becomes a number, a bigint or a typed array.
using Finding = std::variant<double, int64_t, uint64_t, std::vector<double>, std::vector<uint8_t>>;
using Findings = std::map<std::string, Finding>;

// It holds its operand's buffers for as long as it lives. Another thread may write to them meanwhile, which
// may spoil the findings, but must do no other harm.
class Scan {
 public:
  explicit Scan(Call& call) : operand_(call) {}
  virtual ~Scan() = default;

  const Operand& operand() const { return operand_; }

  // The sum of its walks' work, if it takes them all.
  virtual double work() const = 0;
  // The walk of a pass, counted from 0, or null when no more is needed. The pass before it is over.
  virtual const Walk* startPass(int pass) = 0;
  // Whether a piece is worth fetching. This and `read` are called on many threads at once.
  virtual bool wants(const Box&) const { return true; }
  virtual void read(int64_t number, const Box& piece) = 0;
  virtual Findings finish() = 0;

 protected:
  const Operand operand_;
  const ScanKernels& kernels_ = Compiled<ScanKernels>::current();
};

// A scan of one pass, in which each piece gives a part. Parts are merged in the order of their pieces, so
// that no rounding depends on which thread came first.
template <class Part>
class OrderedScan : public Scan {
 public:
  using Scan::Scan;

  double work() const override { return walk().work(); }
  const Walk* startPass(int pass) override { return pass == 0 ? &walk() : nullptr; }

  void read(int64_t number, const Box& piece) final {
    Part part = readPart(piece);
    const std::lock_guard lock(mutex_);
    early_.emplace(number, std::move(part));
    for (; !early_.empty() && early_.begin()->first == merged_; ++merged_) {
      merge(early_.begin()->second);
      early_.erase(early_.begin());
    }
  }

 protected:
  virtual const Walk& walk() const = 0;
  virtual Part readPart(const Box& piece) const = 0;
  virtual void merge(const Part& part) = 0;

 private:
  std::mutex mutex_;
  std::map<int64_t, Part> early_;
  int64_t merged_ = 0;
};

// A scan that TypeScript can start by name. Defining a constant of this type is all it takes to add one.
struct ScanKind {
  template <class Kind>
  ScanKind(const char* kindName, const char* parameters, std::in_place_type_t<Kind>)
      : name(kindName),
        signature(parameters),
        make([](Call& call) -> std::unique_ptr<Scan> { return std::make_unique<Kind>(call); }) {
    all().push_back(this);
  }
  static std::vector<const ScanKind*>& all() {
    static std::vector<const ScanKind*> kinds;
    return kinds;
  }

  const char* name;
  // What its constructor reads from the call, in the notation of app/torch/native/entry.ts.
  const char* signature;
  std::unique_ptr<Scan> (*make)(Call&);
};

}  // namespace kindling
