#include "table/write.hpp"

#include "system/in_order.hpp"
#include "table/entries.hpp"
#include "table/format.hpp"

namespace firenet {
namespace {

class Writer {
 public:
  Writer(OutputFile& file, const TableHeader& header)
      : file_(file), header_(encode_header(header)) {
    file_.write(header_);
  }

  std::uint64_t blocks() const { return checksums_.size(); }

  void add_block(std::string_view bytes) {
    file_.write(bytes);
    checksums_.push_back(block_checksum(bytes, header_, blocks()));
  }

  void finish() {
    checksums_.push_back(block_checksum(bytes_in<std::uint64_t>(checksums_), header_, blocks()));
    file_.write(bytes_in<std::uint64_t>(checksums_));
    file_.flush();
  }

 private:
  OutputFile& file_;
  std::string header_;
  std::vector<std::uint64_t> checksums_;
};

}  // namespace

void write_flat_table(OutputFile& file, Shape shape, const Solver& solver, int threads,
                      Progress& progress) {
  const TableHeader header = flat_header(shape);
  progress.start({"building", "layouts", header.entries});
  Writer writer(file, header);
  make_in_order(
      header.blocks(), threads,
      [&](std::uint64_t block) { return solve_block(header, solver, block); },
      [&](const std::vector<std::uint8_t>& bytes) {
        writer.add_block(bytes_in<std::uint8_t>(bytes));
        progress.advance(header.entries / header.blocks() * writer.blocks());
        return true;
      });
  writer.finish();
}

void write_compact_table(OutputFile& file, Shape shape, std::span<const Transition> transitions) {
  Writer writer(file, {TableKind::compact, shape, transitions.size()});
  const std::string_view payload = bytes_in(transitions);
  for (std::size_t offset = 0; offset < payload.size(); offset += kBlockBytes) {
    writer.add_block(payload.substr(offset, kBlockBytes));
  }
  writer.finish();
}

}  // namespace firenet
