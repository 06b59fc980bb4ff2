#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include <firenet/table.hpp>

#include "table/entries.hpp"
#include "table/table_file.hpp"

namespace firenet {

struct Table::Parts {
  explicit Parts(const std::string& path) : file(File::open_for_reading(path)) {
    if (file.header().kind == TableKind::compact) {
      rows.emplace(file.header().shape.narrow_side(), kLayouts, file.transitions());
    }
  }

  std::uint8_t flat_entry(std::uint64_t index) const {
    return is_packed ? packed_entry(*file.payload(index / 2, 1), index) : *file.payload(index, 1);
  }

  void read_run(std::uint64_t index, std::span<std::uint8_t> answers) const;

  TableFile file;
  bool is_packed = file.header().entry_bits() == 4;
  std::optional<RowTable> rows;  // Of a compact table.
};

Table::Table(const std::string& path) : Table(std::make_unique<const Parts>(path)) {}

Table::Table(std::unique_ptr<const Parts> parts)
    : Solver("table", parts->rows ? "A stored row automaton" : "A stored answer for each layout",
             {.holes = false, .only_shape = parts->file.header().shape}),
      parts_(std::move(parts)) {}

Table::~Table() = default;

Shape Table::shape() const { return parts_->file.header().shape; }
bool Table::is_compact() const { return parts_->rows.has_value(); }
std::string Table::checksum() const { return fmt::format("{:016x}", parts_->file.checksum()); }

const TableFile& file_of(const Table& table) { return table.parts_->file; }

int Table::answer(const Board& board) const {
  const std::uint64_t index = board.layout().value().index();
  std::uint8_t result = 0;
  answer_each(board.shape(), {&index, 1}, {&result, 1});
  return result;
}

void Table::answer_run(const Layout& first, std::span<std::uint8_t> answers) const {
  if (parts_->rows) return parts_->rows->answer_run({shape(), kLayouts, first.index()}, answers);
  parts_->file.require_unchanged();
  parts_->read_run(first.index(), answers);
  parts_->file.require_unchanged();
}

void Table::Parts::read_run(std::uint64_t index, std::span<std::uint8_t> answers) const {
  if (!is_packed) {
    std::copy_n(file.payload(index, answers.size()), answers.size(), answers.begin());
    return;
  }
  answers.back() = flat_entry(index + answers.size() - 1);
  if (index % 2 == 1) {
    answers.front() = flat_entry(index++);
    answers = answers.subspan(1);
  }
  const std::size_t bytes = answers.size() / 2;
  if (bytes > 0) unpack_entries({file.payload(index / 2, bytes), bytes}, answers.data());
}

void Table::answer_each(Shape shape, std::span<const std::uint64_t> indices,
                        std::span<std::uint8_t> answers) const {
  if (parts_->rows) return parts_->rows->answer_masks(shape, indices.data(), nullptr, answers);
  parts_->file.require_unchanged();
  for (std::size_t i = 0; i < indices.size(); ++i) {
    constexpr std::size_t kAhead = 32;  // Nearly every look-up misses the cache.
    if (i + kAhead < indices.size())
      parts_->file.prefetch(indices[i + kAhead] >> (parts_->is_packed ? 1 : 0));
    answers[i] = parts_->flat_entry(indices[i]);
  }
  parts_->file.require_unchanged();
}

}  // namespace firenet
