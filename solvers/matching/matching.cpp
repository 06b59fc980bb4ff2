// matching: a blockhouse pairs a row segment with a column segment, and a legal placement uses no
// segment twice. So the answer is the size of a maximum bipartite matching.
//
// Cost: O(cells^1.5) time and O(cells) memory, by Hopcroft and Karp's algorithm. Boards in bulk, up
// to a narrow side of 64, take the same search on their own bits, with no graph (one_word.cpp and
// lines.cpp), and so does a single board of up to 32 columns (one_board.cpp). Tested against every
// other solver on all layouts up to 4x4, and by certificate on large boards.
#include <vector>

#include "core/builtin.hpp"
#include "core/cost.hpp"
#include "core/masks.hpp"
#include "core/scratch.hpp"
#include "matching/hopcroft_karp.hpp"
#include "matching/masks.hpp"

namespace firenet {

class Matching final : public Solver {
 public:
  Matching() : Solver("matching", "Hopcroft-Karp matching of row and column segments") {}

 private:
  int answer(const Board& board) const override {
    const int size = suits_one_board(board.shape()) ? match_one_board(board) : kGivenUp;
    if (size != kGivenUp) return size;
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
    if (mask_words(shape) == 1) return match_words(shape, 0, walls.data(), holes.data(), answers);
    std::vector<int> wide(answers.size());
    match_lines(shape, walls.data(), holes.data(), wide);
    std::ranges::copy(wide, answers.begin());
  }

  void answer_boards(std::span<const Board> boards, std::span<int> answers) const override {
    for (std::size_t done = 0, count = 0; done < boards.size(); done += count) {
      const auto next = boards.subspan(done, std::min<std::size_t>(boards.size() - done, 512));
      const Shape shape = next[0].shape();
      count = std::ranges::find_if(next, [&](auto& one) { return one.shape() != shape; }) -
              next.begin();
      std::fill_n(&answers[done], count, kGivenUp);
      if (suits_lines(shape, count))
        match_together(next.first(count), answers.subspan(done, count));
    }
    for (std::size_t i = 0; i < boards.size(); ++i) {
      if (answers[i] == kGivenUp) answers[i] = answer(boards[i]);
    }
  }

  static void match_together(std::span<const Board> boards, std::span<int> answers) {
    const std::size_t words = mask_words(boards[0].shape());
    std::vector<std::uint64_t> walls(boards.size() * words);
    std::vector<std::uint64_t> holes(walls.size());
    for (std::size_t i = 0; i < boards.size(); ++i) {
      pack(boards[i].cells(), Cell::wall, &walls[i * words]);
      pack(boards[i].cells(), Cell::hole, &holes[i * words]);
    }
    match_lines(boards[0].shape(), walls.data(), holes.data(), answers);
  }
};

template const Solver* builtin<Matching>();

}  // namespace firenet
