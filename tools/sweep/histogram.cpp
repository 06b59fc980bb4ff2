// A histogram with one increment a byte would take longer than the solvers do. But the answers of a
// run lie close together, so they are counted by value, a vector at a time.
#include "sweep/histogram.hpp"

#include <algorithm>
#include <array>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sweep/histogram.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A stretch stays in the first-level cache while it is read again for each value.
constexpr std::size_t kStretch = 8192;

void count_stretch(const std::uint8_t* answers, std::uint64_t* counts) {
  const hn::CappedTag<std::uint8_t, 64> bytes;
  auto lows = hn::Set(bytes, 255);
  auto highs = hn::Zero(bytes);
  for (std::size_t i = 0; i < kStretch; i += hn::Lanes(bytes)) {
    lows = hn::Min(lows, hn::LoadU(bytes, answers + i));
    highs = hn::Max(highs, hn::LoadU(bytes, answers + i));
  }
  std::array<std::uint8_t, 64> lanes;
  hn::StoreU(lows, bytes, lanes.data());
  const int low = *std::min_element(lanes.data(), lanes.data() + hn::Lanes(bytes));
  hn::StoreU(highs, bytes, lanes.data());
  const int high = *std::max_element(lanes.data(), lanes.data() + hn::Lanes(bytes));

  std::size_t left = kStretch;
  for (int value = low; value < high; ++value) {
    const auto wanted = hn::Set(bytes, static_cast<std::uint8_t>(value));
    std::size_t count = 0;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kStretch; i += hn::Lanes(bytes)) {
      count += hn::CountTrue(bytes, hn::Eq(wanted, hn::LoadU(bytes, answers + i)));
    }
    counts[value] += count;
    left -= count;
  }
  counts[high] += left;
}

void count_bytes(std::span<const std::uint8_t> answers, std::uint64_t* counts) {
  if (HWY_TARGET != HWY_SCALAR) {
    for (; answers.size() >= kStretch; answers = answers.subspan(kStretch)) {
      count_stretch(answers.data(), counts);
    }
  }
  for (const std::uint8_t answer : answers) ++counts[answer];
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(count_bytes);

void count_answers(std::span<const std::uint8_t> answers, std::vector<std::uint64_t>& histogram) {
  histogram.resize(256);
  HWY_DYNAMIC_DISPATCH(count_bytes)(answers, histogram.data());
  while (!histogram.empty() && histogram.back() == 0) histogram.pop_back();
}

}  // namespace firenet
#endif
