#pragma once

#include <firenet/table.hpp>

#include "commands/table/entries.hpp"
#include "commands/table/table.hpp"
#include "commands/table/table_file.hpp"
#include "helpers.hpp"

namespace firenet {

inline std::string built(const TableRequest& request, int threads = 0) {
  const TemporaryFile file;
  build_table(request, file.path(), {threads});
  return read_bytes(file.path());
}

// With right checksums, and no check of the values.
inline std::string unchecked(const CompactTable& table, const TableHeader& header) {
  const TemporaryFile file;
  OutputFile output(file.path());
  write_table(output, header, [&](std::uint64_t block) { return table.block(header, block); }, {1});
  output.commit();
  return read_bytes(file.path());
}

inline std::string unchecked(const TableContents& answers,
                             const std::vector<Transition>& transitions) {
  const CompactTable table(answers, transitions);
  return unchecked(table, answers.radix.with_holes()
                              ? table.header
                              : TableHeader{answers, true, transitions.size(), 32, 8});
}

inline Measure own_measure(const std::function<std::int64_t(std::uint64_t)>& of_index,
                           Radix radix) {
  const auto of = [=](const Batch& batch) {
    Numbers values;
    for (std::size_t i = 0; i < batch.size(); ++i)
      values.push_back(of_index(radix.index_of(batch.bits(i, 0, batch.shape().cells()))));
    return values;
  };
  return {.name = "mine", .help = "", .of = of, .fingerprint = {{"1"}}};
}

}  // namespace firenet
