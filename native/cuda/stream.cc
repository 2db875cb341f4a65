#include "cuda/stream.h"

#include <bit>

#include "loops/block.h"

namespace kindling::cuda {
namespace {

Gpu& gpuOf(const View& view) {
  require(view.device() != nullptr, "expected a CUDA tensor");
  return static_cast<Gpu&>(*view.device());
}

}  // namespace

std::string typeName(DType dtype) {
  static constexpr const char* kNames[kDTypeCount] = {
      "Bool",     "uint8_t",    "int8_t",     "int16_t",   "int32_t",   "int64_t",
      "uint16_t", "uint32_t",   "uint64_t",   "Float16",   "BFloat16",  "float",
      "double",   "Float8E4M3", "Float8E5M2", "Complex64", "Complex128"};
  return kNames[codeOf(dtype)];
}

Variable constant(std::string name, double value, DType as) {
  Variable variable{std::move(name), Variable::Role::Constant, nullptr, as};
  convertBlock(&variable.value, as, &value, DType::Float64, 1);
  return variable;
}

Variable constant(std::string name, int64_t value) {
  return {std::move(name), Variable::Role::Constant, nullptr, DType::Int64, {{static_cast<uint64_t>(value)}}};
}

const ReductionKernel& reducer(const char* name, DType dtype) {
  const auto& reductions = KernelSet::current().reductions;
  return reductions.at(reductions.find(name), dtype);
}

DType floatingType(const View& view) {
  if (view.dtype != DType::Float32 && view.dtype != DType::Float64) view.refuseType();
  return view.dtype;
}

Stream::Stream(const Execution& how, const View& view) : gpu(gpuOf(view)), execution(how) {}

View Stream::temporary(DType dtype, const Sizes& shape, Contents contents) const {
  try {
    return View::allocate(dtype, shape, &gpu, contents);
  } catch (const Error& error) {
    throw Error(error.fault == Fault::Memory ? Fault::Budget : error.fault, error.what());
  }
}

View Stream::contiguous(const View& view) const {
  if (view.isContiguous()) return view;
  View result = temporary(view.dtype, shapeOf(view));
  copy(result, view);
  return result;
}

std::byte* Stream::array(const View& view, DType dtype) const {
  if (view.device() != &gpu) refuseMixedDevices(&gpu, view.device());
  view.requireType(dtype);
  view.requireContiguous();
  return view.bytes();
}

Variable Stream::array(std::string name, const View& view) const {
  const auto address = reinterpret_cast<uint64_t>(array(view, view.dtype));
  return {std::move(name), Variable::Role::Constant, nullptr, view.dtype, {{address}}, true};
}

void Stream::copy(const View& output, const View& input) const {
  map({"y = x;"}, {writes("y", output), reads("x", input, output.dtype)});
}

Teams Stream::teamsFor(int64_t lines, int64_t length, int64_t lineStep, int64_t step) {
  // A warp's threads should read neighbours, and a thread enough elements to be worth a merge.
  constexpr int64_t kWarp = 32, kFewestForLane = 8;
  const auto powerAbove = [](int64_t count) {
    return static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(count)));
  };
  const bool isAcross = lines > 1 && (length <= 1 || std::abs(lineStep) < std::abs(step));
  const int64_t wanted = powerAbove(divideUp(length, kFewestForLane));
  const int64_t lanes =
      isAcross ? std::min(wanted, kBlockThreads / std::min(powerAbove(lines), kWarp))
               : std::clamp<int64_t>(wanted, std::min(powerAbove(length / 2), kWarp), kBlockThreads);
  return {lines, length, lanes, isAcross};
}

}  // namespace kindling::cuda
