#pragma once

#include <memory>
#include <string>

#include <firenet/solver.hpp>

namespace firenet {

class TableFile;

/// A lookup table that `firenet table build` wrote, as a solver of its shape.
///
/// No byte is used before its checksum has been checked. A small file is copied and checked at
/// once. A large one is mapped into memory and checked a block at a time, on first use, and must
/// not be overwritten. So any call may throw DamageError.
class Table final : public Solver {
 public:
  /// Throws IoError, DamageError, or InputError for a file that is no table, or a newer one.
  explicit Table(const std::string& path);
  ~Table() override;

  Shape shape() const;
  /// True for the row automaton, and false for one entry a layout.
  bool is_compact() const;
  /// Sixteen hexadecimal digits that stand for the whole file.
  std::string checksum() const;

 private:
  struct Parts;

  explicit Table(std::unique_ptr<const Parts> parts);
  friend const TableFile& file_of(const Table& table);

  int answer(const Board& board) const override;
  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override;
  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override;

  std::unique_ptr<const Parts> parts_;
};

}  // namespace firenet
