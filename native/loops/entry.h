// The one way from TypeScript into a kernel. An entry is a plain function, whose parameter types are its
// signature:
//
//   template <class T>
//   void scale(const Execution& execution, Out<T> output, In<T> input, Optional<In<T>> bias, double factor);
//
//   const Entry scaleEntry("scale", "output input bias factor", Device::Cpu, scale<float>, scale<double>);
//
// and in TypeScript, with app/torch/native/entry.ts:
//
//   const scale = entry("scale", "Tensor! output, Tensor input, Tensor? bias, float factor");
//
// The addon exports each signature in that notation, and `entry` throws as it loads if the two differ.
// A call's views are checked against their storages, its device is that of its tensors, and the overload with
// their element types runs. Anything else is a TypeError that gives both signatures. Shapes are the
// function's own to check. cuda/ defines entries of the same names and parameters for Device::Cuda.
//
// The first parameter is `const Execution&`, or `Call&` for a function that replies. The others may be In<T>,
// Out<T>, Optional or Anywhere of either, Stored<In<T>>, SparseOut<T>, int64_t, uint64_t (a bigint), double,
// bool, DType, Wholes and Reals. T is Any for every element type.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "loops/call.h"

namespace kindling {

enum class Device : uint8_t { Cpu, Cuda };

// Stands for the element type of a tensor that may have any.
struct Any {};

// A tensor argument, whose element type has been checked.
template <class Element>
class TensorArgument {
 public:
  explicit TensorArgument(const View& checked) : view(checked) {}

  operator const View&() const { return view; }
  const View* operator->() const { return &view; }

  int rank() const { return view.rank; }
  int64_t count() const { return view.count(); }
  int64_t size(int dim) const { return view.shape[within(dim)]; }
  int64_t stride(int dim) const { return view.strides[within(dim)]; }
  // Element [0, 0, ...].
  Element* data() const { return view.data<Element>(); }
  // The elements as one plain array. It throws unless they are contiguous.
  Element* array() const { return view.array<Element>(); }

  const View& view;

 private:
  int within(int dim) const {
    require(dim >= 0 && dim < view.rank, "an operand has too few dimensions");
    return dim;
  }
};

template <class T>
using In = TensorArgument<const T>;
// A tensor that is written, and may also be read. Its storage gets a new version.
template <class T>
using Out = TensorArgument<T>;
// One of which few elements may be written. The function says how many with Call::prepareWrite.
template <class T>
struct SparseOut : TensorArgument<T> {
  using TensorArgument<T>::TensorArgument;
};
// One that need not be on the call's device. The function checks where it is.
template <class Tensor>
struct Anywhere : Tensor {
  using Tensor::Tensor;
};
// An input that is left as it is if it is encoded. Any other is decoded whole before the function runs.
template <class Tensor>
struct Stored : Tensor {
  using Tensor::Tensor;
};
template <class Tensor>
using Optional = std::optional<Tensor>;
// A list of whole numbers.
using Wholes = std::span<const int64_t>;
// A list of any numbers, which lasts until the call replies.
using Reals = std::span<const double>;

// Text that was sent as UTF-8.
inline std::string textOf(const In<uint8_t>& letters) {
  return {letters.array(), letters.array() + letters.count()};
}

namespace signature {

enum class Kind : uint8_t { Input, Output, Integer, Bits, Number, Flag, Type, List, RealList };

struct Parameter {
  Kind kind;
  bool isOptional = false;
  std::optional<DType> dtype = {};
  bool isSparse = false;
  bool isAnywhere = false;
  bool isStored = false;
};

// Only the member for its parameter's kind is set. An optional tensor that was left out has a null view.
union Argument {
  const View* view;
  int64_t integer;
  double number;
  DType dtype;
  struct {
    const void* first;
    size_t count;
  } list;
};

// How each type of parameter is declared and unpacked.
template <class T>
struct Slot;

template <class Element>
struct Slot<TensorArgument<Element>> {
  static constexpr Parameter declare() {
    constexpr Kind kind = std::is_const_v<Element> ? Kind::Input : Kind::Output;
    if constexpr (std::is_same_v<const Element, const Any>) {
      return {kind};
    } else {
      return {kind, false, dtypeOf<Element>()};
    }
  }
  static auto unpack(const Argument& argument) { return TensorArgument<Element>(*argument.view); }
};

template <class T>
struct Slot<SparseOut<T>> {
  static constexpr Parameter declare() { return {Kind::Output, false, Slot<Out<T>>::declare().dtype, true}; }
  static auto unpack(const Argument& argument) { return SparseOut<T>(*argument.view); }
};

template <class Tensor>
struct Slot<Anywhere<Tensor>> {
  static constexpr Parameter declare() {
    Parameter parameter = Slot<Tensor>::declare();
    parameter.isAnywhere = true;
    return parameter;
  }
  static auto unpack(const Argument& argument) { return Anywhere<Tensor>(*argument.view); }
};

template <class Tensor>
struct Slot<Stored<Tensor>> {
  static constexpr Parameter declare() {
    Parameter parameter = Slot<Tensor>::declare();
    parameter.isStored = true;
    return parameter;
  }
  static auto unpack(const Argument& argument) { return Stored<Tensor>(*argument.view); }
};

template <class Tensor>
struct Slot<Optional<Tensor>> {
  static constexpr Parameter declare() {
    Parameter parameter = Slot<Tensor>::declare();
    parameter.isOptional = true;
    return parameter;
  }
  static Optional<Tensor> unpack(const Argument& argument) {
    return argument.view ? Optional<Tensor>(*argument.view) : std::nullopt;
  }
};

template <>
struct Slot<int64_t> {
  static constexpr Parameter declare() { return {Kind::Integer}; }
  static int64_t unpack(const Argument& argument) { return argument.integer; }
};

template <>
struct Slot<uint64_t> {
  static constexpr Parameter declare() { return {Kind::Bits}; }
  static uint64_t unpack(const Argument& argument) { return static_cast<uint64_t>(argument.integer); }
};

template <>
struct Slot<double> {
  static constexpr Parameter declare() { return {Kind::Number}; }
  static double unpack(const Argument& argument) { return argument.number; }
};

template <>
struct Slot<bool> {
  static constexpr Parameter declare() { return {Kind::Flag}; }
  static bool unpack(const Argument& argument) { return argument.number != 0; }
};

template <>
struct Slot<DType> {
  static constexpr Parameter declare() { return {Kind::Type}; }
  static DType unpack(const Argument& argument) { return argument.dtype; }
};

template <>
struct Slot<Wholes> {
  static constexpr Parameter declare() { return {Kind::List}; }
  static Wholes unpack(const Argument& argument) {
    return {static_cast<const int64_t*>(argument.list.first), argument.list.count};
  }
};

template <>
struct Slot<Reals> {
  static constexpr Parameter declare() { return {Kind::RealList}; }
  static Reals unpack(const Argument& argument) {
    return {static_cast<const double*>(argument.list.first), argument.list.count};
  }
};

inline constexpr size_t kMostParameters = 24;

// One function, with its type erased.
struct Overload {
  template <class First, class... Rest>
  Overload(void (*typed)(First&, Rest...)) : function(reinterpret_cast<void (*)()>(typed)) {
    static_assert(sizeof...(Rest) <= kMostParameters);
    static constexpr Parameter kDeclared[] = {Slot<Rest>::declare()...};
    parameters = kDeclared;
    invoke = [](void (*erased)(), Call& call, const Argument* arguments) {
      const auto run = reinterpret_cast<void (*)(First&, Rest...)>(erased);
      [&]<size_t... kPlace>(std::index_sequence<kPlace...>) {
        if constexpr (std::is_same_v<First, Call>) {
          run(call, Slot<Rest>::unpack(arguments[kPlace])...);
        } else {
          run(call.execution, Slot<Rest>::unpack(arguments[kPlace])...);
        }
      }(std::index_sequence_for<Rest...>());
    };
  }

  void (*function)();
  void (*invoke)(void (*erased)(), Call&, const Argument*);
  std::span<const Parameter> parameters;
  Device device = Device::Cpu;
};

// Every overload of one name, on every device.
struct Overloads {
  static std::span<const Overloads* const> all();
  // Reads the arguments, and runs the overload that they fit.
  void run(Call& call) const;
  // The parameters, as app/torch/native/entry.ts must declare them.
  std::string text() const;

  std::string name;
  std::vector<std::string> parameterNames;
  std::vector<Overload> overloads;
};

}  // namespace signature

// Defining a constant of this type is all it takes to let TypeScript call these functions by name.
// `parameterNames` has a word for each parameter but the first.
class Entry {
 public:
  template <class... Function>
  Entry(const char* name, const char* parameterNames, Device device, Function*... functions) {
    (add(name, parameterNames, device, functions), ...);
  }

  // One overload for each type in a set: `Entry("scale", "...", Device::Cpu, Numbers(),
  // KINDLING_EACH(scale))`.
  template <class... T, class Instantiate>
  Entry(const char* name, const char* parameterNames, Device device, Types<T...>, Instantiate instantiate)
      : Entry(name, parameterNames, device, instantiate(T{})...) {}

 private:
  static void add(const char* name, const char* parameterNames, Device device, signature::Overload overload);
};

#define KINDLING_EACH(function) []<class T>(T) { return &function<T>; }

}  // namespace kindling
