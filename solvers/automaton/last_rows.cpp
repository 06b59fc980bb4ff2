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

// A number of rows that is known when compiling lets the loops unroll. It is a power of Base.
template <std::size_t Rows, std::size_t Base>
void add_rows(std::size_t rows, RowSteps steps, std::uint32_t state, std::uint8_t count,
              std::uint8_t* answers) {
  if constexpr (Rows > Base) {
    if (rows < Rows) return add_rows<Rows / Base, Base>(rows, steps, state, count, answers);
  }
  const hn::CappedTag<std::uint8_t, std::bit_floor(Rows)> bytes;
  const auto counts = hn::Set(bytes, count);
  const Transition* transition = steps.transitions + state * Rows;
  // To fill a vector from a byte of `gains` takes one instruction less than from a transition.
  const std::uint8_t* first = steps.gains + state * Rows;
  HWY_UNROLL(8)
  for (std::size_t a = 0; a < Rows; ++a, answers += Rows) {
    const auto before = hn::Add(counts, hn::Set(bytes, first[a]));
    const std::uint8_t* last = steps.gains + next_state(transition[a]) * Rows;
    for (std::size_t b = 0; b < Rows; b += hn::Lanes(bytes)) {
      // In base 3, the last vector overlaps the one before it.
      const std::size_t at = Base == 2 ? b : std::min(b, Rows - hn::Lanes(bytes));
      hn::StoreU(hn::Add(before, hn::LoadU(bytes, last + at)), bytes, answers + at);
    }
  }
}

void add_rows_of_any_width(std::size_t rows, RowSteps steps, std::uint32_t state,
                           std::uint8_t count, std::uint8_t* answers) {
  constexpr auto kMostRows = [](Radix radix) { return radix.fillings(widest_row_table(radix)); };
  if (rows % 2 == 0) return add_rows<kMostRows(kLayouts), 2>(rows, steps, state, count, answers);
  add_rows<kMostRows(kWithHoles), 3>(rows, steps, state, count, answers);
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(add_rows_of_any_width);

void add_last_rows(std::size_t rows, RowSteps steps, std::uint32_t state, std::uint8_t count,
                   std::uint8_t* answers) {
  HWY_DYNAMIC_DISPATCH(add_rows_of_any_width)(rows, steps, state, count, answers);
}

}  // namespace firenet
#endif
