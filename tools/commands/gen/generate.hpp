#pragma once

#include "base/system/output_file.hpp"
#include "boards/formats/problem.hpp"
#include "boards/space/request.hpp"

namespace firenet {

// The boards of a space, which are fewer than its ranks if it skips some. Those are then visited.
std::uint64_t count_boards(const Space& space, int threads, Progress& progress);
// The same for a space of any size. Throws LimitError if it has to be visited, and is too large.
mpz_class count_boards(const SpacePlan& plan, int threads, Progress& progress);

// Streams boards as one input of a problem, and their answers to `expected` unless it is null.
class Generator {
 public:
  Generator(const ProblemWriter& writer, OutputFile& boards, OutputFile* expected,
            Progress& progress)
      : writer_(writer), boards_(boards), expected_(expected), progress_(progress) {}

  // Throws LimitError at once if they are too many, or cannot fit the disk.
  void write(const Space& space, int threads);
  // Instead of that, boards as a search finds them. The problem must not need their number first.
  void write(const Batch& batch);
  // Closes the input, and returns how many boards it has.
  std::uint64_t finish();
  // Of the boards that were written.
  int longest_side() const { return longest_side_; }

 private:
  struct Piece;

  void add(const Board& board, Piece& piece) const;
  void write(const Piece& piece);

  const ProblemWriter& writer_;
  OutputFile& boards_;
  OutputFile* expected_;
  Progress& progress_;
  std::uint64_t written_ = 0;
  int longest_side_ = 0;
};

}  // namespace firenet
