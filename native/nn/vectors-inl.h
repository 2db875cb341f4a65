// Loops over arrays a vector at a time, with one body for whole vectors and for the last few elements.
#if defined(KINDLING_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINDLING_VECTORS_INL
#undef KINDLING_VECTORS_INL
#else
#define KINDLING_VECTORS_INL
#endif

HWY_BEFORE_NAMESPACE();
namespace kindling::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Vector = hn::Vec<hn::ScalableTag<T>>;

template <class T>
HWY_INLINE Vector<T> spread(double value) {
  return hn::Set(hn::ScalableTag<T>(), static_cast<T>(value));
}

template <class T>
HWY_INLINE double totalOf(Vector<T> lanes) {
  return hn::GetLane(hn::SumOfLanes(hn::ScalableTag<T>(), lanes));
}

// A position in any of a loop's arrays.
template <class T>
struct WholeVector {
  static constexpr hn::ScalableTag<T> d{};
  int64_t index;

  HWY_INLINE Vector<T> load(const T* array) const { return hn::LoadU(d, array + index); }
  HWY_INLINE void store(T* array, Vector<T> value) const { hn::StoreU(value, d, array + index); }
  // The value, with `padding` in the lanes past the end.
  HWY_INLINE Vector<T> only(Vector<T> value, double = 0) const { return value; }
};

template <class T>
struct LastVector {
  static constexpr hn::ScalableTag<T> d{};
  int64_t index;
  size_t count;

#if HWY_MEM_OPS_MIGHT_FAULT
  HWY_NOINLINE Vector<T> load(const T* array) const {
    T padded[hn::MaxLanes(d)] = {};
    std::copy_n(array + index, count, padded);
    return hn::LoadU(d, padded);
  }
  HWY_NOINLINE void store(T* array, Vector<T> value) const {
    T padded[hn::MaxLanes(d)];
    hn::StoreU(value, d, padded);
    std::copy_n(padded, count, array + index);
  }
#else
  HWY_INLINE Vector<T> load(const T* array) const {
    return hn::MaskedLoad(hn::FirstN(d, count), d, array + index);
  }
  HWY_INLINE void store(T* array, Vector<T> value) const {
    hn::BlendedStore(value, hn::FirstN(d, count), d, array + index);
  }
#endif
  HWY_INLINE Vector<T> only(Vector<T> value, double padding = 0) const {
    return hn::IfThenElse(hn::FirstN(d, count), value, spread<T>(padding));
  }
};

// Flattened, so that what the body adds up stays in registers.
template <class T, class Body>
HWY_INLINE HWY_FLATTEN void forEachVector(int64_t count, Body body) {
  constexpr auto lanes = static_cast<int64_t>(hn::MaxLanes(hn::ScalableTag<T>()));
  int64_t index = 0;
  for (; index + lanes <= count; index += lanes) body(WholeVector<T>{index});
  if (index < count) body(LastVector<T>{index, static_cast<size_t>(count - index)});
}

}  // namespace kindling::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
