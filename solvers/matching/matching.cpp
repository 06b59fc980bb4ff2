// matching: a blockhouse pairs a row segment with a column segment, and a legal placement uses no
// segment twice. So the answer is the size of a maximum bipartite matching.
//
// Cost: O(cells^1.5) time and O(cells) memory, by Hopcroft and Karp's algorithm. Small boards in
// bulk take the same search on their own bits, with no graph (one_word.cpp and lines.cpp). Tested
// against every other solver on all layouts up to 4x4, and by certificate on large boards.
#include "core/builtin.hpp"
#include "core/scratch.hpp"
#include "matching/hopcroft_karp.hpp"
#include "matching/masks.hpp"

namespace firenet {

class Matching final : public Solver {
 public:
  Matching() : Solver("matching", "Hopcroft-Karp matching of row and column segments") {}

 private:
  int answer(const Board& board) const override {
    Scratch scratch(board.shape());
    return HopcroftKarp(board, scratch.memory()).size();
  }

  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override {
    match_words(first.shape(), first.index(), nullptr, nullptr, answers);
  }

  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override {
    match_words(shape, 0, indices.data(), nullptr, answers);
  }

  void answer_masks(Shape shape, std::span<const std::uint64_t> walls,
                    std::span<const std::uint64_t> holes,
                    std::span<std::uint8_t> answers) const override {
    if (mask_words(shape) > 1) return match_lines(shape, walls.data(), holes.data(), answers);
    match_words(shape, 0, walls.data(), holes.data(), answers);
  }
};

template const Solver* builtin<Matching>();

}  // namespace firenet
