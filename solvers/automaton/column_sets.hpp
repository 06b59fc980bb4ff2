// The state of the row automaton, and its step. The `automaton` solver, compact tables and the
// census all use this one step. docs/solvers.md has the proof.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace firenet {

// The sets S of columns such that some maximum placement of the part read so far leaves the
// current segment of every column in S empty. Set S is bit S of a bitset of 2^MaxWidth bits.
// Columns past a board's width are never touched, and so stay free.
template <int MaxWidth>
class ColumnSets {
 public:
  static_assert(MaxWidth >= 6, "the sets fill whole words");
  using Words = std::array<std::uint64_t, std::size_t{1} << (MaxWidth - 6)>;

  // Before the first row, every column is free.
  static ColumnSets full() {
    ColumnSets sets;
    sets.words_.fill(~std::uint64_t{0});
    return sets;
  }

  // The empty set is a member if any set is, since a subset of a member is a member.
  bool is_empty() const { return (words_[0] & 1) == 0; }

  // Adds the sets that `before` can still leave empty after giving `col` to a new blockhouse:
  // each S without col such that S + col is in `before`.
  void add_taking(const ColumnSets& before, int col) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= before.word_dropping(i, col);
  }

  // A wall starts a fresh segment: S is a member exactly if S - col was one.
  ColumnSets with_wall(int col) const {
    ColumnSets next;
    for (std::size_t i = 0; i < words_.size(); ++i) next.words_[i] = word_freeing(i, col);
    return next;
  }

  // The sets of the same part of the board, seen in a mirror.
  ColumnSets mirrored(int width) const {
    ColumnSets next = *this;
    for (int col = 0; col < width / 2; ++col) next.swap_columns(col, width - 1 - col);
    return next;
  }

  const Words& words() const { return words_; }
  bool operator==(const ColumnSets&) const = default;

  std::uint64_t hash() const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words_) hash = (hash ^ word ^ (hash >> 29)) * kOddMixer;
    return (hash ^ (hash >> 32)) * kOddMixer;
  }

 private:
  // The first six columns choose a bit within a word, and the others choose the word.
  static constexpr int kWordColumns = 6;
  static constexpr std::array<std::uint64_t, kWordColumns> kSetsWithout = {
      0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
      0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
  static constexpr std::uint64_t kOddMixer = 0x9e3779b97f4a7c15;

  static constexpr bool is_within_word(int col) {
    return MaxWidth == kWordColumns || col < kWordColumns;
  }
  // The remainder changes nothing, but shows compilers that a word's index stays in range.
  static constexpr std::size_t word_bit(int col) {
    return (std::size_t{1} << (col - kWordColumns)) % std::tuple_size_v<Words>;
  }

  std::uint64_t word_dropping(std::size_t i, int col) const {
    if (is_within_word(col)) return (words_[i] >> (1 << col)) & kSetsWithout[col];
    return (i & word_bit(col)) != 0 ? 0 : words_[i | word_bit(col)];
  }

  std::uint64_t word_freeing(std::size_t i, int col) const {
    if (!is_within_word(col)) return words_[i & ~word_bit(col)];
    const std::uint64_t without = words_[i] & kSetsWithout[col];
    return without | (without << (1 << col));
  }

  // Each set with `low` but not `high` trades places with its twin. `low` is within a word.
  void swap_columns(int low, int high) {
    const bool in_one_word = is_within_word(high);
    const int distance = in_one_word ? (1 << high) - (1 << low) : 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      std::uint64_t& word = words_[i];
      if (in_one_word) {
        const std::uint64_t differing =
            (word ^ (word >> distance)) & ~kSetsWithout[low] & kSetsWithout[high];
        word ^= differing | (differing << distance);
      } else if ((i & word_bit(high)) == 0) {
        std::uint64_t& twin = words_[i | word_bit(high)];
        const std::uint64_t differing = ((word >> (1 << low)) ^ twin) & kSetsWithout[low];
        word ^= differing << (1 << low);
        twin ^= differing;
      }
    }
  }

  Words words_{};
};

// Reads one row segment, an open cell at a time.
template <class ColumnSets>
class SegmentStep {
 public:
  explicit SegmentStep(const ColumnSets& before) : before_(before) {}

  void read_open_cell(int col) { taken_.add_taking(before_, col); }

  // The segment adds a blockhouse exactly if some maximum placement leaves one of its columns free.
  int gain() const { return taken_.is_empty() ? 0 : 1; }
  const ColumnSets& after() const { return taken_.is_empty() ? before_ : taken_; }

 private:
  ColumnSets before_;
  ColumnSets taken_;
};

}  // namespace firenet
