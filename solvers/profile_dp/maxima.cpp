#include "profile_dp/maxima.hpp"

#include <algorithm>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "profile_dp/maxima.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void add_to_largest(std::span<const std::uint8_t* const> arrays, std::uint8_t more,
                    std::span<std::uint8_t> sums) {
  const hn::ScalableTag<std::uint8_t> bytes;
  const std::size_t lanes = hn::Lanes(bytes);
  const auto added = hn::Set(bytes, more);
  std::size_t i = 0;
  for (; i + 4 * lanes <= sums.size(); i += 4 * lanes) {
    auto a = hn::Zero(bytes), b = a, c = a, d = a;
    for (const std::uint8_t* array : arrays) {
      a = hn::Max(a, hn::LoadU(bytes, array + i));
      b = hn::Max(b, hn::LoadU(bytes, array + i + lanes));
      c = hn::Max(c, hn::LoadU(bytes, array + i + 2 * lanes));
      d = hn::Max(d, hn::LoadU(bytes, array + i + 3 * lanes));
    }
    hn::StoreU(hn::Add(a, added), bytes, &sums[i]);
    hn::StoreU(hn::Add(b, added), bytes, &sums[i + lanes]);
    hn::StoreU(hn::Add(c, added), bytes, &sums[i + 2 * lanes]);
    hn::StoreU(hn::Add(d, added), bytes, &sums[i + 3 * lanes]);
  }
  // The last vector overlaps the one before it.
  for (; i < sums.size() && sums.size() >= lanes; i += lanes) {
    i = std::min(i, sums.size() - lanes);
    auto largest = hn::Zero(bytes);
    for (const std::uint8_t* array : arrays)
      largest = hn::Max(largest, hn::LoadU(bytes, array + i));
    hn::StoreU(hn::Add(largest, added), bytes, &sums[i]);
  }
  for (; i < sums.size(); ++i) {
    std::uint8_t largest = 0;
    for (const std::uint8_t* array : arrays) largest = std::max(largest, array[i]);
    sums[i] = static_cast<std::uint8_t>(largest + more);
  }
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(add_to_largest);

void add_to_maxima(std::span<const std::uint8_t* const> arrays, std::uint8_t more,
                   std::span<std::uint8_t> sums) {
  HWY_DYNAMIC_DISPATCH(add_to_largest)(arrays, more, sums);
}

}  // namespace firenet
#endif
