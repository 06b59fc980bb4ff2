#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include <firenet/board.hpp>
#include <firenet/layout.hpp>

namespace firenet {

/// The most cells of a board that is given as masks.
inline constexpr int kMaxMaskCells = 256;

/// The most cells of a board whose index counts in base 3.
inline constexpr int kMaxCellsWithHoles = 40;

/// The words of one mask. Bit `row * cols + col` of it, from the first word up, stands for a cell.
inline std::size_t mask_words(Shape shape) { return (shape.cells() + 63) / 64; }

/// Which boards a solver takes. The default is every board.
struct Limits {
  int narrow_side = kMaxSide;
  int cells = kMaxSide * kMaxSide;
  bool holes = true;
  std::optional<Shape> only_shape = std::nullopt;
};

/// In words, such as "only 4x4, no holes".
std::string to_string(const Limits& limits);

/// A way to find the most blockhouses that a board holds.
///
/// To write one, override answer(). The public calls check their arguments first, so an override
/// sees only boards within its limits. Sweeps call one solver from many threads at once.
class Solver {
 public:
  Solver(std::string name, std::string description, Limits limits = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  const std::string& name() const { return name_; }
  const std::string& description() const { return description_; }
  const Limits& limits() const { return limits_; }

  bool supports(Shape shape) const;
  bool supports(const Board& board) const;
  /// Throws a LimitError that names the limit, unless the shape is supported.
  void require(Shape shape) const;

  /// The answer of one board. Like the bulk calls, throws LimitError past the limits.
  int solve(const Board& board) const;
  /// Answers the run of consecutive layouts that starts at `first`, one a byte.
  /// Throws InputError if the run leaves the space.
  void solve_run(const Layout& first, std::span<std::uint8_t> answers) const;
  /// The same for boards with holes. Digit `row * cols + col` of an index, in base 3, is 1 for a
  /// wall and 2 for a hole. Throws LimitError past kMaxCellsWithHoles.
  void solve_run_with_holes(Shape shape, std::uint64_t first,
                            std::span<std::uint8_t> answers) const;
  /// Answers the layouts with these indices, one a byte.
  /// Throws InputError if an index is outside the space or the spans differ in size.
  void solve_each(Shape shape, std::span<const std::uint64_t> indices,
                  std::span<std::uint8_t> answers) const;
  /// Answers boards that are each a mask of walls and a mask of holes, one a byte. Throws
  /// LimitError past kMaxMaskCells, and InputError if the spans do not fit each other, or a bit is
  /// set in both masks or outside the board.
  void solve_masks(Shape shape, std::span<const std::uint64_t> walls,
                   std::span<const std::uint64_t> holes, std::span<std::uint8_t> answers) const;
  /// Answers boards of any kind. Throws InputError if the spans differ in size.
  void solve_boards(std::span<const Board> boards, std::span<int> answers) const;

 protected:
  virtual int answer(const Board& board) const = 0;
  /// The bulk calls loop over answer() by default, and store 255 for what does not fit a byte.
  virtual void answer_run(const Layout& first, std::span<std::uint8_t> answers) const;
  virtual void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                           std::span<std::uint8_t> answers) const;
  virtual void answer_boards(std::span<const Board> boards, std::span<int> answers) const;
  /// By default this one calls answer_boards().
  virtual void answer_masks(Shape shape, std::span<const std::uint64_t> walls,
                            std::span<const std::uint64_t> holes,
                            std::span<std::uint8_t> answers) const;
  /// By default this one calls answer_masks().
  virtual void answer_run_with_holes(Shape shape, std::uint64_t first,
                                     std::span<std::uint8_t> answers) const;

 private:
  void require_supported(const Board& board) const;

  std::string name_;
  std::string description_;
  Limits limits_;
};

}  // namespace firenet
