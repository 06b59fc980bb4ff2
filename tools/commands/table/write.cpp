#include "commands/table/write.hpp"

#include <vector>

#include "base/system/threads.hpp"
#include "commands/table/entries.hpp"

namespace firenet {

void write_table(OutputFile& file, const TableHeader& header,
                 const std::function<std::string(std::uint64_t)>& make_block, int threads,
                 Progress& progress) {
  const std::string start = encode_header(header);
  file.write(start);
  std::vector<std::uint64_t> checksums;
  progress.start({"writing", "entries", header.entries});
  make_in_order(header.blocks(), threads, make_block, [&](const std::string& bytes) {
    const std::uint64_t block = checksums.size();
    file.write(bytes);
    checksums.push_back(block_checksum(bytes, start, block));
    progress.advance(entries_in_block(header, block).end);
    return true;
  });
  checksums.push_back(block_checksum(bytes_in<std::uint64_t>(checksums), start, checksums.size()));
  file.write(bytes_in<std::uint64_t>(checksums));
  file.flush();
}

}  // namespace firenet
