#pragma once

#include <memory>
#include <string>

#include <firenet/solver.hpp>

namespace firenet {

class TableFile;

/// A lookup table that `firenet table build` wrote. One of answers is a solver of its shape. Any
/// other throws InputError when it is asked to solve.
///
/// No byte is used before its checksum has been checked. A small file is read at once. A large one
/// is read a block at a time, on first use, so any call may throw DamageError.
class Table final : public Solver {
 public:
  /// Throws IoError, DamageError, or InputError for a file that is no table, or a newer one.
  explicit Table(const std::string& path);
  ~Table() override;

  Shape shape() const;
  /// "answer", "guards", or the name of a user's own.
  const std::string& measure() const;
  /// True if it holds all boards of its shape, and false for only the layouts.
  bool has_holes() const;
  /// False for one entry a board.
  bool is_compact() const;
  /// Sixteen hexadecimal digits that stand for the whole file.
  std::string checksum() const;

  /// The value of a board, or of each index, which is in base 3 if has_holes(). Both throw
  /// InputError for one that the table does not hold.
  int lookup(const Board& board) const;
  void lookup(std::span<const std::uint64_t> indices, std::span<int> values) const;

 private:
  struct Parts;

  explicit Table(std::unique_ptr<const Parts> parts);
  friend const TableFile& file_of(const Table& table);

  int answer(const Board& board) const override;
  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override;
  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override;
  void answer_run_with_holes(Shape shape, std::uint64_t first,
                             std::span<std::uint8_t> answers) const override;
  void answer_masks(Shape shape, std::span<const std::uint64_t> walls,
                    std::span<const std::uint64_t> holes,
                    std::span<std::uint8_t> answers) const override;

  std::unique_ptr<const Parts> parts_;
};

}  // namespace firenet
