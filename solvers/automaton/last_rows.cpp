#include "automaton/last_rows.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "automaton/last_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <int Width>
void add_rows(int width, const Transition* from, const std::uint8_t* gains, std::uint8_t count,
              std::uint8_t* answers) {
  if constexpr (Width > 1) {
    if (width < Width) return add_rows<Width - 1>(width, from, gains, count, answers);
  }
  constexpr std::size_t kRows = std::size_t{1} << Width;
  const hn::CappedTag<std::uint8_t, kRows> bytes;
  const auto counts = hn::Set(bytes, count);
  HWY_UNROLL(4)
  for (std::size_t a = 0; a < kRows; ++a) {
    const auto before = hn::Add(counts, hn::Set(bytes, gain(from[a])));
    const std::uint8_t* last = gains + next_state(from[a]) * kRows;
    for (std::size_t b = 0; b < kRows; b += hn::Lanes(bytes)) {
      hn::StoreU(hn::Add(before, hn::LoadU(bytes, last + b)), bytes, answers + a * kRows + b);
    }
  }
}

void add_rows_of_any_width(int width, const Transition* from, const std::uint8_t* gains,
                           std::uint8_t count, std::uint8_t* answers) {
  add_rows<kMaxRowTableWidth>(width, from, gains, count, answers);
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(add_rows_of_any_width);

void add_last_rows(int width, const Transition* from, const std::uint8_t* gains, std::uint8_t count,
                   std::uint8_t* answers) {
  HWY_DYNAMIC_DISPATCH(add_rows_of_any_width)(width, from, gains, count, answers);
}

}  // namespace firenet
#endif
