#include <algorithm>
#include <numeric>
#include <optional>

#include <fmt/format.h>

#include <firenet/table.hpp>

#include "commands/table/table_file.hpp"

namespace firenet {

// Its indices count in the table's own radix.
struct Table::Parts {
  explicit Parts(const std::string& path) : file(File::open_for_reading(path)) {
    if (header.is_automaton())
      rows.emplace(header.cells_in_step(), header.radix, file.transitions());
  }

  template <class Number>
  void read_flat(std::span<const std::uint64_t> indices, std::span<Number> values) const {
    file.visit_entries(indices, [&](std::size_t i, std::uint64_t entry) {
      values[i] = static_cast<Number>(header.least + entry);
    });
  }

  // These two are for a table of answers. `holes` is null for layouts.
  void answer_masks(std::span<const std::uint64_t> walls, const std::uint64_t* holes,
                    std::span<std::uint8_t> answers) const;
  void answer_run(std::uint64_t index, std::span<std::uint8_t> answers) const;

  TableFile file;
  const TableHeader& header = file.header();
  std::optional<RowTable> rows;  // Of an automaton.
};

void Table::Parts::answer_masks(std::span<const std::uint64_t> walls, const std::uint64_t* holes,
                                std::span<std::uint8_t> answers) const {
  if (rows) return rows->answer_masks(header.shape, walls.data(), holes, answers);
  if (holes == nullptr) return read_flat(walls, answers);
  std::vector<std::uint64_t> indices(walls.size());
  for (std::size_t i = 0; i < walls.size(); ++i)
    indices[i] = kWithHoles.index_of({walls[i], holes[i]});
  read_flat(indices, answers);
}

void Table::Parts::answer_run(std::uint64_t index, std::span<std::uint8_t> answers) const {
  if (rows) return rows->answer_run({header.shape, header.radix, index}, answers);
  const auto look_up_each = [&](std::size_t first, std::size_t end) {
    std::vector<std::uint64_t> indices(end - first);
    std::iota(indices.begin(), indices.end(), index + first);
    read_flat(indices, answers.subspan(first, end - first));
  };
  // A short run is not worth reading a block that is then dropped.
  constexpr std::size_t kShortRun = 256;
  if (header.entry_bits < 4 || answers.size() < kShortRun) return look_up_each(0, answers.size());
  // A run of four-bit entries can start and end in the middle of a byte.
  const std::size_t in_byte = 8 / header.entry_bits;
  const Range bytes{(index + in_byte - 1) / in_byte, (index + answers.size()) / in_byte};
  std::size_t done = bytes.begin * in_byte - index;
  if (done > 0) look_up_each(0, done);
  file.visit_payload(bytes, [&](std::string_view piece) {
    if (in_byte == 1) std::memcpy(&answers[done], piece.data(), piece.size());
    if (in_byte == 2) unpack_entries(piece, &answers[done]);
    done += piece.size() * in_byte;
  });
  if (done < answers.size()) look_up_each(done, answers.size());
}

Table::Table(const std::string& path) : Table(std::make_unique<const Parts>(path)) {}

Table::Table(std::unique_ptr<const Parts> parts)
    : Solver("table", parts->rows ? "A stored row automaton" : "A stored value for each board",
             {.holes = parts->header.radix.with_holes(), .only_shape = parts->header.shape}),
      parts_(std::move(parts)) {}

Table::~Table() = default;

Shape Table::shape() const { return parts_->header.shape; }
const std::string& Table::measure() const { return parts_->header.measure; }
bool Table::has_holes() const { return parts_->header.radix.with_holes(); }
bool Table::is_compact() const { return parts_->header.is_compact; }
std::string Table::checksum() const { return fmt::format("{:016x}", parts_->file.checksum()); }

int Table::lookup(const Board& board) const { return look_up(*this, Batch(board))[0]; }

void Table::lookup(std::span<const std::uint64_t> indices, std::span<int> values) const {
  const TableHeader& header = parts_->header;
  if (indices.size() != values.size())
    throw input_error("{} indices need as many values, not {}", indices.size(), values.size());
  if (!indices.empty() && std::ranges::max(indices) > header.last_index()) {
    throw input_error("index {} is outside the table, which ends at {}", std::ranges::max(indices),
                      header.last_index());
  }
  if (!header.is_compact) return parts_->read_flat(indices, values);
  if (!parts_->rows)
    return follow_steps(header, indices, values,
                        [&](std::uint64_t i) { return parts_->file.step(i); });
  Batch batch;
  batch.reset({shape(), has_holes()}, {0, indices.size()});
  for (std::size_t i = 0; i < indices.size(); ++i) batch.set(i, header.radix.cells_of(indices[i]));
  batch.solve(*this, values);
}

int Table::answer(const Board& board) const {
  require_answers(*this);
  return lookup(board);
}

void Table::answer_run(const Layout& first, std::span<std::uint8_t> answers) const {
  require_answers(*this);
  if (!has_holes()) return parts_->answer_run(first.index(), answers);
  std::vector<std::uint64_t> indices(answers.size());
  std::iota(indices.begin(), indices.end(), first.index());
  answer_each(shape(), indices, answers);
}

void Table::answer_run_with_holes(Shape /*shape*/, std::uint64_t first,
                                  std::span<std::uint8_t> answers) const {
  require_answers(*this);
  parts_->answer_run(first, answers);
}

void Table::answer_each(Shape shape, std::span<const std::uint64_t> indices,
                        std::span<std::uint8_t> answers) const {
  answer_masks(shape, indices, std::vector<std::uint64_t>(has_holes() ? indices.size() : 0),
               answers);
}

void Table::answer_masks(Shape /*shape*/, std::span<const std::uint64_t> walls,
                         std::span<const std::uint64_t> holes,
                         std::span<std::uint8_t> answers) const {
  require_answers(*this);
  parts_->answer_masks(walls, has_holes() ? holes.data() : nullptr, answers);
}

const TableFile& file_of(const Table& table) { return table.parts_->file; }

std::vector<std::uint64_t> indices_in(const Table& table, const Batch& batch) {
  const Shape shape = table.shape();
  if (batch.shape() != shape) {
    throw input_error("the table holds boards of {}, and not of {}", to_string(shape),
                      to_string(batch.shape()));
  }
  const Radix radix(table.has_holes());
  std::vector<std::uint64_t> indices(batch.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const CellBits cells = batch.bits(i, 0, shape.cells());
    if (cells.holes != 0 && !radix.with_holes())
      throw input_error("the table holds no board with holes; build one with <with_holes>");
    indices[i] = radix.index_of(cells);
  }
  return indices;
}

std::vector<int> look_up(const Table& table, const Batch& batch) {
  std::vector<int> values(batch.size());
  table.lookup(indices_in(table, batch), values);
  return values;
}

void require_answers(const Table& table) {
  if (file_of(table).header().are_answers()) return;
  throw input_error("{} is no solver: it holds the measure {}, and not firenet's answers",
                    file_of(table).name(), table.measure());
}

}  // namespace firenet
