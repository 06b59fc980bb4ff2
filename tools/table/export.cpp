#include "table/export.hpp"

#include <algorithm>

#include <fmt/compile.h>

#include "table/table_file.hpp"

namespace firenet {
namespace {

// Calls visit(first index, answers) for runs that make up the space, in bounded memory.
template <class Visit>
void for_each_run(const Table& table, Progress& progress, Visit visit) {
  const std::uint64_t layouts = last_index(table.shape()) + 1;
  std::vector<std::uint8_t> answers(std::min<std::uint64_t>(layouts, 1 << 20));
  progress.start({"exporting", "layouts", layouts});
  for (std::uint64_t first = 0; first < layouts; first += answers.size()) {
    table.solve_run(Layout(table.shape(), first), answers);
    visit(first, answers);
    file_of(table).release_memory();
    progress.advance(first + answers.size());
  }
}

// Version 1.0 of the format: a magic number, the length of a description, and the description,
// padded so that the data starts at a multiple of 64 bytes.
std::string npy_header(std::uint64_t entries) {
  using namespace std::string_literals;
  constexpr char kDescriptionBytes = 128 - 10;
  const std::string description =
      fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({},), }}", entries);
  return "\x93NUMPY\x01\x00"s + kDescriptionBytes + '\0' +
         fmt::format("{:{}}\n", description, kDescriptionBytes - 1);
}

}  // namespace

void export_csv(const Table& table, OutputFile& file, Progress& progress) {
  file.write("index,answer\n");
  fmt::memory_buffer lines;
  for_each_run(table, progress, [&](std::uint64_t index, std::span<const std::uint8_t> answers) {
    lines.clear();
    for (const int answer : answers) {
      fmt::format_to(fmt::appender(lines), FMT_COMPILE("{},{}\n"), index++, answer);
    }
    file.write({lines.data(), lines.size()});
  });
}

void export_npy(const Table& table, OutputFile& file, Progress& progress) {
  file.write(npy_header(last_index(table.shape()) + 1));
  for_each_run(table, progress, [&](std::uint64_t, std::span<const std::uint8_t> answers) {
    file.write(bytes_in(answers));
  });
}

}  // namespace firenet
