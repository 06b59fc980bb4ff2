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
void add_rows(int width, RowSteps steps, std::uint32_t state, std::uint8_t count,
              std::uint8_t* answers) {
  if constexpr (Width > 1) {
    if (width < Width) return add_rows<Width - 1>(width, steps, state, count, answers);
  }
  constexpr std::size_t kRows = std::size_t{1} << Width;
  const hn::CappedTag<std::uint8_t, kRows> bytes;
  const auto counts = hn::Set(bytes, count);
  const Transition* transition = steps.transitions + state * kRows;
  // To fill a vector from a byte of `gains` takes one instruction less than from a transition.
  const std::uint8_t* first = steps.gains + state * kRows;
  HWY_UNROLL(8)
  for (std::size_t a = 0; a < kRows; ++a, answers += kRows) {
    const auto before = hn::Add(counts, hn::Set(bytes, first[a]));
    const std::uint8_t* last = steps.gains + next_state(transition[a]) * kRows;
    for (std::size_t b = 0; b < kRows; b += hn::Lanes(bytes)) {
      hn::StoreU(hn::Add(before, hn::LoadU(bytes, last + b)), bytes, answers + b);
    }
  }
}

void add_rows_of_any_width(int width, RowSteps steps, std::uint32_t state, std::uint8_t count,
                           std::uint8_t* answers) {
  add_rows<kMaxRowTableWidth>(width, steps, state, count, answers);
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(add_rows_of_any_width);

void add_last_rows(int width, RowSteps steps, std::uint32_t state, std::uint8_t count,
                   std::uint8_t* answers) {
  HWY_DYNAMIC_DISPATCH(add_rows_of_any_width)(width, steps, state, count, answers);
}

}  // namespace firenet
#endif
