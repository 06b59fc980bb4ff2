#include "table/table_file.hpp"

#include <algorithm>
#include <sys/stat.h>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "text/numbers.hpp"

namespace firenet {
namespace {

// This many blocks, 32 MiB, are copied and checked in a few milliseconds.
constexpr std::uint64_t kBlocksAtOnce = 512;

// When a file was last written to, and its size.
std::pair<std::chrono::nanoseconds, std::size_t> state_of(const File& file) {
  struct stat status{};
  if (fstat(file.descriptor(), &status) != 0) throw_io_error("read", file.name());
  return {std::chrono::seconds(status.st_mtim.tv_sec) +
              std::chrono::nanoseconds(status.st_mtim.tv_nsec),
          status.st_size};
}

}  // namespace

TableFile::TableFile(File file)
    : file_(std::move(file)),
      written_at_(state_of(file_).first),
      mapping_(file_),
      header_(decode_header(mapping_.bytes(), file_.name())) {
  const bool is_copied = header_.is_compact || header_.blocks() <= kBlocksAtOnce;
  bytes_ = mapping_.bytes();
  if (is_copied && bytes_.size() == header_.file_bytes()) {
    copy_ = bytes_;
    bytes_ = copy_;
    release_memory();
  }

  if (bytes_.size() != header_.file_bytes()) {
    throw DamageError(fmt::format("{} is {}: it has {}, and its header says {}", file_.name(),
                                  bytes_.size() < header_.file_bytes() ? "truncated" : "damaged",
                                  counted(bytes_.size(), "byte"),
                                  with_commas(header_.file_bytes())));
  }
  const std::size_t start = encode_header(header_).size();
  payload_ = bytes_.substr(start, header_.payload_bytes());
  checksums_ = bytes_.substr(start + payload_.size(), header_.blocks() * kChecksumBytes);
  checksum_ = read_checksum(bytes_, bytes_.size() - kChecksumBytes);
  if (block_checksum(checksums_, bytes_, header_.blocks()) != checksum_) {
    throw DamageError(fmt::format("{} is damaged: its list of checksums is wrong", file_.name()));
  }
  is_checked_ = std::vector<std::atomic<bool>>(header_.blocks());
  if (is_copied) check_every_block(no_progress);
  if (header_.is_compact) read_steps();
}

// The last checksum stands for the whole file, and so shows a copy that kept its time.
void TableFile::require_unchanged() const {
  if (!copy_.empty()) return;
  if (state_of(file_) == std::pair(written_at_, bytes_.size()) &&
      read_checksum(bytes_, bytes_.size() - kChecksumBytes) == checksum_)
    return;
  throw DamageError(
      fmt::format("{} was overwritten or changed while it was open; open it again", file_.name()));
}

std::span<const Transition> TableFile::transitions() const {
  if (header_.version() > 1) return widened_;
  return {reinterpret_cast<const Transition*>(payload(0, payload_.size())), header_.entries};
}

void TableFile::check_every_block(Progress& progress) const {
  progress.start({"checksums", "blocks", header_.blocks()});
  for (std::uint64_t block = 0; block < header_.blocks(); ++block) {
    require_unchanged();
    if (!is_checked_[block].load(std::memory_order_relaxed)) check_block(block);
    if (block % kBlocksAtOnce == kBlocksAtOnce - 1) release_memory();
    progress.advance(block + 1);
  }
}

void TableFile::check_block(std::uint64_t block) const {
  const std::string_view bytes = payload_.substr(block * kBlockBytes, kBlockBytes);
  if (block_checksum(bytes, bytes_, block) != read_checksum(checksums_, block * kChecksumBytes)) {
    throw DamageError(fmt::format("{} is damaged: the block at byte {} fails its checksum",
                                  file_.name(), with_commas(bytes.data() - bytes_.data())));
  }
  is_checked_[block].store(true, std::memory_order_relaxed);
}

void TableFile::read_steps() {
  const std::uint64_t states = header_.states();
  const std::uint32_t most_gain =
      header_.is_automaton() ? (header_.cells_in_step() + 1) / 2 : UINT32_MAX;
  const bool widens = header_.is_automaton() && header_.version() > 1;
  for (std::uint64_t i = 0; i < header_.entries; ++i) {
    const std::uint64_t bits = entry_at(payload_.data(), i, header_.entry_bits);
    const std::uint64_t next = bits >> header_.gain_bits;
    const std::uint64_t gain = bits & header_.gain_mask();
    if (next >= states || gain > most_gain)
      throw DamageError(
          fmt::format("{} is damaged: it has an impossible transition", file_.name()));
    if (widens) widened_.push_back(static_cast<Transition>(next << 8 | gain));
  }
}

}  // namespace firenet
