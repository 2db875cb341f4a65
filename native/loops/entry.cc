#include "loops/entry.h"

#include <memory>
#include <sstream>

#include "encoded/decode.h"

namespace kindling {
namespace signature {
namespace {

constexpr size_t kMostListItems = 288;

std::vector<Overloads*>& registry() {
  static auto& all = *new std::vector<Overloads*>;
  return all;
}

Device kindOf(const Accelerator* device) { return device ? Device::Cuda : Device::Cpu; }

// Such as torch.FloatTensor or torch.cuda.LongTensor.
std::string classOf(Device device, std::optional<DType> dtype) {
  static constexpr const char* kWords[kDTypeCount] = {
      "Bool",   "Byte",          "Char",        "Short",        "Int",          "Long",
      "UInt16", "UInt32",        "UInt64",      "Half",         "BFloat16",     "Float",
      "Double", "Float8_e4m3fn", "Float8_e5m2", "ComplexFloat", "ComplexDouble"};
  return std::string(device == Device::Cpu ? "torch." : "torch.cuda.") +
         (dtype ? kWords[codeOf(*dtype)] : "*") + "Tensor";
}

bool isTensor(const Parameter& parameter) {
  return parameter.kind == Kind::Input || parameter.kind == Kind::Output;
}

// A call's arguments, and the views and lists that they point to.
class Arguments {
 public:
  Arguments() {}
  ~Arguments() { std::destroy_n(views_, viewCount_); }

  void read(Call& call, std::span<const Parameter> parameters) {
    for (size_t place = 0; place < parameters.size(); ++place)
      values[place] = readOne(call, parameters[place]);
  }

  // The tensor at this place, or null.
  const View* tensorAt(const Overload& overload, size_t place) const {
    return isTensor(overload.parameters[place]) ? values[place].view : nullptr;
  }

  // That of the first tensor that is not on the CPU.
  const Accelerator* device() const { return device_; }

  bool isMisplaced(const Overload& overload, size_t place) const {
    const View* view = tensorAt(overload, place);
    return view && view->device() != device_ && !overload.parameters[place].isAnywhere;
  }

  bool fitsAt(const Overload& overload, size_t place) const {
    const View* view = tensorAt(overload, place);
    return !view || view->dtype == overload.parameters[place].dtype.value_or(view->dtype);
  }

  bool fits(const Overload& overload) const {
    if (overload.device != kindOf(device_)) return false;
    for (size_t place = 0; place < overload.parameters.size(); ++place) {
      if (!fitsAt(overload, place) || (device_ && isMisplaced(overload, place))) return false;
    }
    return true;
  }

  void decodeFor(const Overload& overload, const Execution& execution) {
    for (size_t place = 0; hasEncoded_ && place < overload.parameters.size(); ++place) {
      const View* view = tensorAt(overload, place);
      if (view && view->encoding() && !overload.parameters[place].isStored)
        views_[view - views_] = decodedOperand(execution, *view);
    }
  }

  Argument values[kMostParameters];

 private:
  Argument readOne(Call& call, const Parameter& parameter) {
    switch (parameter.kind) {
      case Kind::Input:
      case Kind::Output: {
        if (parameter.isOptional && call.skipAbsent()) return {.view = nullptr};
        const View* view = new (views_ + viewCount_) View(parameter.kind == Kind::Input ? call.storedInput()
                                                          : parameter.isSparse          ? call.sparseOutput()
                                                                                        : call.output());
        ++viewCount_;
        if (!device_) device_ = view->device();
        hasEncoded_ |= view->encoding() != nullptr;
        return {.view = view};
      }
      case Kind::Integer:
        return {.integer = call.integer()};
      case Kind::Bits:
        return {.integer = static_cast<int64_t>(call.bits())};
      case Kind::Type:
        return {.dtype = call.dtype()};
      case Kind::List: {
        const auto count = static_cast<size_t>(call.integer());
        require(count <= kMostListItems - itemCount_, "the list is too long");
        const int64_t* first = items_ + itemCount_;
        for (size_t index = 0; index < count; ++index) items_[itemCount_++] = call.integer();
        return {.list = {first, count}};
      }
      case Kind::RealList: {
        const Reals numbers = call.numbers();
        return {.list = {numbers.data(), numbers.size()}};
      }
      default:
        return {.number = call.number()};
    }
  }

  // In a union, so that a small call does not pay to construct the views that it lacks.
  union {
    View views_[kMostParameters];
  };
  size_t viewCount_ = 0;
  bool hasEncoded_ = false;
  const Accelerator* device_ = nullptr;
  int64_t items_[kMostListItems];
  size_t itemCount_ = 0;
};

// Names the first argument that is wrong for the nearest overload, and then both signatures.
[[noreturn]] void refuse(const Overloads& entry, const Arguments& arguments) {
  const Device device = kindOf(arguments.device());
  const size_t count = entry.parameterNames.size();
  const Overload* nearest = nullptr;
  size_t mostFitting = 0;
  for (const Overload& overload : entry.overloads) {
    size_t fitting = 1;
    for (size_t place = 0; place < count; ++place) fitting += arguments.fitsAt(overload, place);
    if (overload.device == device && fitting > mostFitting) nearest = &overload, mostFitting = fitting;
  }
  if (!nearest) {
    throw Error(Fault::Type, "it does not run on a GPU, which has no " + entry.name +
                                 " kernel; move its tensors with .cpu() first");
  }

  std::string cause, expected, received;
  for (size_t place = 0; place < count; ++place) {
    const View* view = arguments.tensorAt(*nearest, place);
    if (!view) continue;
    if (arguments.isMisplaced(*nearest, place)) refuseMixedDevices(arguments.device(), view->device());
    const std::string& name = entry.parameterNames[place];
    const std::string wanted = classOf(device, nearest->parameters[place].dtype);
    const std::string given = classOf(kindOf(view->device()), view->dtype);
    const std::string label = (expected.empty() ? "" : ", ") + name + ": ";
    expected += label + wanted;
    received += label + given;
    if (cause.empty() && !arguments.fitsAt(*nearest, place))
      cause = "expected " + name + " to be a " + wanted + ", but got a " + given;
  }
  throw Error(Fault::Type, cause + "\n  expected " + entry.name + "(" + expected + ")\n  received " +
                               entry.name + "(" + received + ")");
}

}  // namespace

std::span<const Overloads* const> Overloads::all() { return registry(); }

std::string Overloads::text() const {
  // In the order of Kind.
  static constexpr const char* kTypes[] = {"Tensor", "Tensor!",    "int",   "uint64", "float",
                                           "bool",   "ScalarType", "int[]", "float[]"};
  std::string text;
  for (size_t place = 0; place < parameterNames.size(); ++place) {
    const Parameter& parameter = overloads.front().parameters[place];
    text += std::string(place > 0 ? ", " : "") + kTypes[static_cast<size_t>(parameter.kind)] +
            (parameter.isOptional ? "? " : " ") + parameterNames[place];
  }
  return text;
}

void Overloads::run(Call& call) const {
  Arguments arguments;
  arguments.read(call, overloads.front().parameters);
  for (const Overload& overload : overloads) {
    if (!arguments.fits(overload)) continue;
    arguments.decodeFor(overload, call.execution);
    return overload.invoke(overload.function, call, arguments.values);
  }
  refuse(*this, arguments);
}

}  // namespace signature

// This runs as the addon loads, so a declaration that contradicts itself stops every test.
void Entry::add(const char* name, const char* parameterNames, Device device, signature::Overload overload) {
  using namespace signature;
  std::vector<Overloads*>& all = registry();
  const auto found = std::ranges::find(all, name, &Overloads::name);
  Overloads& entry = found != all.end() ? **found : *all.emplace_back(new Overloads{name, {}, {}});
  if (entry.overloads.empty()) {
    std::istringstream words(parameterNames);
    for (std::string word; words >> word;) entry.parameterNames.push_back(word);
  }
  overload.device = device;
  entry.overloads.push_back(overload);

  const auto isAlike = [](const Parameter& a, const Parameter& b) {
    return a.kind == b.kind && a.isOptional == b.isOptional && a.isSparse == b.isSparse;
  };
  if (overload.parameters.size() != entry.parameterNames.size() ||
      !std::ranges::equal(overload.parameters, entry.overloads.front().parameters, isAlike)) {
    throw std::logic_error("the overloads of " + entry.name + " and its parameters' names do not agree");
  }
}

}  // namespace kindling
