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
  const bool is_copied = header_.kind == TableKind::compact || header_.blocks() <= kBlocksAtOnce;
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
  payload_ = bytes_.substr(kHeaderBytes, header_.payload_bytes());
  checksums_ = bytes_.substr(kHeaderBytes + payload_.size(), header_.blocks() * kChecksumBytes);
  checksum_ = read_checksum(bytes_, bytes_.size() - kChecksumBytes);
  if (block_checksum(checksums_, bytes_, header_.blocks()) != checksum_) {
    throw DamageError(fmt::format("{} is damaged: its list of checksums is wrong", file_.name()));
  }
  is_checked_ = std::vector<std::atomic<bool>>(header_.blocks());
  if (is_copied) check_every_block(no_progress);
  if (header_.kind == TableKind::compact) check_transitions();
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
                                  file_.name(), with_commas(kHeaderBytes + block * kBlockBytes)));
  }
  is_checked_[block].store(true, std::memory_order_relaxed);
}

void TableFile::check_transitions() const {
  const int width = header_.shape.narrow_side();
  const std::uint64_t states = header_.entries >> width;
  const auto is_possible = [&](Transition transition) {
    return next_state(transition) < states && gain(transition) <= (width + 1) / 2;
  };
  if (!std::ranges::all_of(transitions(), is_possible)) {
    throw DamageError(fmt::format("{} is damaged: it has an impossible transition", file_.name()));
  }
}

}  // namespace firenet
