// Lanes: one bit for each of many layouts, and the ways between that form and ordinary integers.
// Highway includes this file once for each vector target; the guard toggles with it.
#if defined(FIRENET_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FIRENET_LANES_INL
#undef FIRENET_LANES_INL
#else
#define FIRENET_LANES_INL
#endif

#include <array>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace firenet::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::ScalableTag<std::uint64_t>;
using Lanes = hn::Vec<WordTag>;
inline constexpr std::size_t kWords = hn::MaxLanes(WordTag());
inline constexpr std::size_t kLanes = 64 * kWords;

HWY_INLINE Lanes no_lanes() { return hn::Zero(WordTag()); }
HWY_INLINE Lanes without(Lanes lanes, Lanes removed) { return hn::AndNot(removed, lanes); }
HWY_INLINE bool any(Lanes lanes) { return !hn::AllTrue(WordTag(), lanes == no_lanes()); }

// A 64x64 matrix of bits in each word of a vector. Lane n is bit n % 64 of word n / 64, so after a
// transposition the 64 bits that belong to lane n lie together, in word(n).
class BitMatrix {
 public:
  HWY_INLINE Lanes row(std::size_t i) const { return hn::Load(WordTag(), words_[i]); }
  HWY_INLINE void set_row(std::size_t i, Lanes lanes) { hn::Store(lanes, WordTag(), words_[i]); }
  HWY_INLINE std::uint64_t& word(std::size_t lane) { return words_[lane % 64][lane / 64]; }

  void transpose() {
    swap_blocks<32>();
    swap_blocks<16>();
    swap_blocks<8>();
    swap_blocks<4>();
    swap_blocks<2>();
    swap_blocks<1>();
  }

 private:
  // Swaps the two off-diagonal quarters of every square of side 2 * Side.
  template <int Side>
  HWY_INLINE void swap_blocks() {
    const Lanes low = hn::Set(WordTag(), ~std::uint64_t{0} / ((std::uint64_t{1} << Side) + 1));
    for (std::size_t i = Side; i < 64; i = (i + 1) | Side) {
      const Lanes upper = row(i - Side);
      const Lanes lower = row(i);
      const Lanes differing = (hn::ShiftRight<Side>(upper) ^ lower) & low;
      set_row(i - Side, upper ^ hn::ShiftLeft<Side>(differing));
      set_row(i, lower ^ differing);
    }
  }

  alignas(64) std::uint64_t words_[64][kWords];
};

// No layout holds more than 32 blockhouses.
inline constexpr int kCountBits = 6;

// A small number in each lane.
struct Counter {
  // On Arm, g++ cannot inline the constructors of vectors into an implicit one.
  HWY_INLINE Counter() {}  // NOLINT(modernize-use-equals-default)

  Lanes bits[kCountBits];

  HWY_INLINE void clear() {
    for (Lanes& bit : bits) bit = no_lanes();
  }

  HWY_INLINE void increment(Lanes carry) {
    for (Lanes& bit : bits) {
      const Lanes next_carry = bit & carry;
      bit = bit ^ carry;
      carry = next_carry;
    }
  }
};

// Writes 64 numbers as bytes, where word_of(b) holds bit b of each number.
template <class WordOf>
HWY_INLINE void spread_to_bytes(WordOf word_of, std::uint8_t* out) {
  const hn::CappedTag<std::uint8_t, 64> bytes;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(bytes)) {
    auto sum = hn::Zero(bytes);
    for (int bit = 0; bit < kCountBits; ++bit) {
      const std::uint64_t word = word_of(bit) >> i;
      const auto is_set = hn::LoadMaskBits(bytes, reinterpret_cast<const std::uint8_t*>(&word));
      const auto weight = hn::Set(bytes, static_cast<std::uint8_t>(1 << bit));
      sum = hn::IfThenElse(is_set, hn::Add(sum, weight), sum);
    }
    hn::StoreU(sum, bytes, out + i);
  }
}

}  // namespace firenet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
