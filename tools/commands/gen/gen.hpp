// Writes the boards of a space: as an input file, or as a sheet of pictures. test_files.hpp writes
// them as a folder of tests with their answers.
#pragma once

#include <firenet/space.hpp>

#include "base/system/output_file.hpp"
#include "base/system/progress.hpp"
#include "boards/formats/problem.hpp"
#include "boards/formats/svg.hpp"
#include "boards/measure/measure.hpp"
#include "boards/space/request.hpp"

namespace firenet {

// The boards of a space, which are fewer than its ranks if it skips some. Those are then visited.
std::uint64_t count_boards(const Space& space, const Context& context);
// The same for a space of any size. Throws LimitError if it has to be visited, and is too large.
mpz_class count_boards(const SpacePlan& plan, const Context& context);

// Streams boards as one input of a problem, and their answers to `expected` unless it is null.
class Generator {
 public:
  Generator(const ProblemWriter& writer, OutputFile& boards, OutputFile* expected, Context context)
      : writer_(writer), boards_(boards), expected_(expected), context_(std::move(context)) {}

  // Throws LimitError at once if they are too many, or cannot fit the disk.
  void write(const Space& space);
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
  Context context_;
  std::uint64_t written_ = 0;
  int longest_side_ = 0;
};

// A picture of boards, each with a measure as its caption. The blockhouses are the fewest guards if
// that is the measure, and otherwise a best placement.
class Sheet {
 public:
  Sheet(Measure caption, Picture::Style style) : caption_(std::move(caption)), picture_(style) {}

  // Each throws LimitError once the picture is full. The second returns how many it added.
  void add(const Board& board);
  std::uint64_t add(const Space& space, const Context& context);

  std::string to_svg() const;

 private:
  Measure caption_;
  Picture picture_;
};

}  // namespace firenet
