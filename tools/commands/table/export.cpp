#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/compile.h>

#include "base/text/numbers.hpp"
#include "base/text/rows.hpp"
#include "commands/table/export_source.hpp"
#include "commands/table/table.hpp"
#include "commands/table/table_file.hpp"

namespace firenet {
namespace {

// Calls visit(first index, values) for runs that make up the space, in bounded memory. Answers
// come as bytes, which is many times as fast.
template <class Visit>
void for_each_run(const Table& table, Progress& progress, Visit visit) {
  const TableHeader& header = file_of(table).header();
  const std::uint64_t boards = header.last_index() + 1;
  const std::uint64_t each = header.radix.block_within(std::min<std::uint64_t>(boards, 1 << 20));
  std::vector<std::uint8_t> answers(each);
  std::vector<std::uint64_t> indices(header.are_answers() ? 0 : each);
  std::vector<int> values(indices.size());
  progress.start({"exporting", plural(header.noun()), boards});
  for (std::uint64_t first = 0; first < boards; first += each) {
    if (header.are_answers()) {
      solve_run(table, {header.shape, header.radix, first}, answers);
      visit(first, answers);
    } else {
      std::iota(indices.begin(), indices.end(), first);
      table.lookup(indices, values);
      visit(first, values);
    }
    progress.advance(first + each);
  }
}

void export_csv(const Table& table, OutputFile& file, Progress& progress) {
  file.write(fmt::format("index,{}\n", csv_field(file_of(table).header().column())));
  fmt::memory_buffer lines;
  for_each_run(table, progress, [&](std::uint64_t index, const auto& values) {
    lines.clear();
    for (const int value : values)
      fmt::format_to(fmt::appender(lines), FMT_COMPILE("{},{}\n"), index++, value);
    file.write({lines.data(), lines.size()});
  });
}

// Of uint8, int16 and int32, the first that holds the values.
int npy_bytes(const TableContents& contents) {
  if (contents.least >= 0 && contents.most <= UINT8_MAX) return 1;
  return contents.least >= INT16_MIN && contents.most <= INT16_MAX ? 2 : 4;
}

// Version 1.0 of the format: a magic number, the length of a description, and the description,
// padded so that the data starts at a multiple of 64 bytes.
void export_npy(const Table& table, OutputFile& file, Progress& progress) {
  using namespace std::string_literals;
  constexpr char kDescriptionBytes = 128 - 10;
  const TableHeader& header = file_of(table).header();
  const int bytes = npy_bytes(header);
  const std::string description =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({},), }}",
                  bytes == 1 ? "|u" : "<i", bytes, header.entries);
  file.write("\x93NUMPY\x01\x00"s + kDescriptionBytes + '\0' +
             fmt::format("{:{}}\n", description, kDescriptionBytes - 1));
  for_each_run(
      table, progress, [&]<class Number>(std::uint64_t, const std::vector<Number>& values) {
        using Entry = std::conditional_t<sizeof(Number) == 1, std::uint8_t, std::uint64_t>;
        file.write(
            pack_entries<Entry>(std::vector<Entry>(values.begin(), values.end()), 8 * bytes));
      });
}

// Steps get the narrowest entries that hold them, however they are stored.
void export_source(const TableFile& stored, decltype(export_c) write, OutputFile& file) {
  TableHeader header = stored.header();
  std::string payload;
  if (header.is_compact) {
    const CompactTable narrow(header, stored.steps());
    header = narrow.header;
    for (std::uint64_t block = 0; block < header.blocks(); ++block)
      payload += narrow.block(header, block);
  } else {
    stored.visit_payload({0, header.payload_bytes()},
                         [&](std::string_view piece) { payload += piece; });
  }
  write(header, payload, file);
}

}  // namespace

void export_table(const Table& table, TableFormat format, OutputFile& file, Progress& progress) {
  if (format == TableFormat::csv) return export_csv(table, file, progress);
  if (format == TableFormat::npy) return export_npy(table, file, progress);
  export_source(file_of(table), format == TableFormat::c ? export_c : export_js, file);
}

double export_bytes(const TableHeader& header, TableFormat format) {
  const double boards = static_cast<double>(header.last_index()) + 1;
  const auto payload = static_cast<double>(header.payload_bytes());
  if (format == TableFormat::csv)
    return boards * (std::ceil(std::log10(boards)) + 2 + std::max(header.gain_bits / 4, 1));
  if (format == TableFormat::npy) return boards * npy_bytes(header);
  if (format == TableFormat::c) return payload * (header.is_compact ? 2.5 : 3.6);
  return format == TableFormat::js ? payload * 4 / 3 : payload;
}

std::string plain_name(const TableContents& contents) {
  std::string name = contents.measure;
  std::ranges::replace_if(
      name, [](unsigned char c) { return c >= 0x80 || std::isalnum(c) == 0; }, '_');
  return name;
}

std::string title_of(const TableContents& contents) {
  return fmt::format(
      "{} of each {} {}",
      contents.are_answers() ? "the most blockhouses" : "the measure " + plain_name(contents),
      to_string(contents.shape), contents.radix.with_holes() ? "board with holes" : "layout");
}

}  // namespace firenet
