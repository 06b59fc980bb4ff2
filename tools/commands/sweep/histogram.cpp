// A histogram with one increment a byte would take longer than the solvers do. But the answers of a
// run lie close together, so each becomes one bit of eight, and whole vectors of those are added.
#include "commands/sweep/histogram.hpp"

#include <algorithm>
#include <array>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "commands/sweep/histogram.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint8_t, 64>;
using Bytes = hn::Vec<Tag>;
using Counts = std::array<std::uint64_t, 256>;

// In an aligned stretch of a run, 13 cells change, and mostly add 0 to 7 to the answer of the last.
constexpr std::size_t kStretch = 8192;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

// Counts the eight answers from `low` in a stretch, and compares all with others on the way.
class Window {
 public:
  HWY_INLINE Window(const std::uint8_t* answers, const std::uint8_t* others, std::uint8_t low)
      : answers_(answers), others_(others), low_(hn::Set(Tag(), low)) {}

  HWY_INLINE std::array<std::uint64_t, 8> count() {
    std::array<std::uint64_t, 8> counts = {};
    const auto add = [&](Bytes bits, int level) HWY_ATTR {
      for (int k = 0; k < 8; ++k)
        counts[k] += hn::CountTrue(Tag(), hn::TestBit(bits, hn::Set(Tag(), 1 << k))) << level;
    };
    for (std::size_t i = 0; i < kStretch; i += kLanes << kLevels)
      add(carry_of<kLevels>(i), kLevels);
    for (int level = 0; level < kLevels; ++level) add(sums_[level], level);
    return counts;
  }

  HWY_INLINE bool are_equal() const { return hn::AllTrue(Tag(), differences_ == hn::Zero(Tag())); }

 private:
  static constexpr int kLevels = 5;

  // Adds 2^Level vectors to the sums with carry-save adders, and returns the carry of that weight.
  template <int Level>
  HWY_INLINE Bytes carry_of(std::size_t at) {
    if constexpr (Level == 0) {
      alignas(16) static constexpr std::uint8_t kBits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
      const Bytes answers = hn::LoadU(Tag(), answers_ + at);
      differences_ = differences_ | (answers ^ hn::LoadU(Tag(), others_ + at));
      return hn::TableLookupBytes(hn::LoadDup128(Tag(), kBits),
                                  hn::Min(answers - low_, hn::Set(Tag(), 8)));
    } else {
      const Bytes a = carry_of<Level - 1>(at);
      const Bytes b = carry_of<Level - 1>(at + (kLanes << (Level - 1)));
      const Bytes sum = sums_[Level - 1];
      sums_[Level - 1] = sum ^ a ^ b;
      return (a & b) | ((a ^ b) & sum);
    }
  }

  const std::uint8_t* answers_;
  const std::uint8_t* others_;
  Bytes low_;
  Bytes differences_ = hn::Zero(Tag());
  // Bit k of sums_[level] is a binary digit of the count of the answer low + k in that lane.
  Bytes sums_[kLevels] = {differences_, differences_, differences_, differences_, differences_};
};

// The first window starts `below` the last answer. Those on both sides of it follow in turn, until
// all answers are counted.
bool count_stretch(const std::uint8_t* answers, const std::uint8_t* others, int below,
                   Counts& counts) {
  auto low = static_cast<std::uint8_t>(answers[kStretch - 1] - below);
  for (std::size_t left = kStretch, tries = 1; left > 0; ++tries) {
    Window window(answers, others, low);
    for (std::uint8_t answer = low; const std::uint64_t count : window.count()) {
      counts[answer++] += count;
      left -= count;
    }
    if (!window.are_equal()) return false;
    low = static_cast<std::uint8_t>(tries % 2 == 1 ? low - 8 * tries : low + 8 * tries);
  }
  return true;
}

bool count_bytes(std::span<const std::uint8_t> answers, const std::uint8_t* others,
                 Counts& counts) {
  // A run with holes has no aligned stretches, so their last answers are not their lowest.
  const int below = answers.size() % kStretch == 0 ? 0 : 3;
  for (; kLanes >= 16 && answers.size() >= kStretch;
       answers = answers.subspan(kStretch), others += kStretch) {
    if (!count_stretch(answers.data(), others, below, counts)) return false;
  }
  if (kLanes >= 16 && answers.size() >= kStretch / 16) {
    std::array<std::uint8_t, kStretch> padded;
    std::fill(std::ranges::copy(answers, padded.begin()).out, padded.end(), answers.back());
    count_stretch(padded.data(), padded.data(), below, counts);
    counts[answers.back()] -= kStretch - answers.size();
  } else {
    for (const std::uint8_t answer : answers) ++counts[answer];
  }
  return std::equal(answers.begin(), answers.end(), others);
}

}  // namespace
}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firenet {

HWY_EXPORT(count_bytes);

bool count_if_equal(std::span<const std::uint8_t> answers, std::span<const std::uint8_t> others,
                    std::vector<std::uint64_t>& histogram) {
  std::array<std::uint64_t, 256> counts = {};
  if (!HWY_DYNAMIC_DISPATCH(count_bytes)(answers, others.data(), counts)) return false;
  std::size_t end = counts.size();
  while (end > 0 && counts[end - 1] == 0) --end;
  histogram.resize(std::max(histogram.size(), end));
  for (std::size_t k = 0; k < end; ++k) histogram[k] += counts[k];
  return true;
}

}  // namespace firenet
#endif
