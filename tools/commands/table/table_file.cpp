#include "commands/table/table_file.hpp"

#include <algorithm>
#include <mutex>
#include <sys/stat.h>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "base/system/machine.hpp"
#include "base/text/numbers.hpp"

namespace firenet {
namespace {

// This many blocks, 32 MiB, are read and checked in a few milliseconds.
constexpr std::uint64_t kBlocksAtOnce = 512;
// The description that follows a header is little more than the name of a measure.
constexpr std::size_t kMostStartBytes = 1 << 16;

// When a file was last written to, and its size.
std::pair<std::chrono::nanoseconds, std::uint64_t> state_of(const File& file) {
  struct stat status{};
  if (fstat(file.descriptor(), &status) != 0) throw_io_error("read", file.name());
  return {std::chrono::seconds(status.st_mtim.tv_sec) +
              std::chrono::nanoseconds(status.st_mtim.tv_nsec),
          status.st_size};
}

TableHeader read_header(const File& file) {
  std::string start(kMostStartBytes, '\0');
  start.resize(file.read_at(0, start));
  return decode_header(start, file.name());
}

}  // namespace

TableFile::TableFile(File file)
    : file_(std::move(file)),
      written_at_(state_of(file_).first),
      size_(file_.size()),
      header_(read_header(file_)),
      start_(encode_header(header_)) {
  if (size_ != header_.file_bytes()) {
    throw DamageError(fmt::format("{} is {}: it has {}, and its header says {}", file_.name(),
                                  size_ < header_.file_bytes() ? "truncated" : "damaged",
                                  counted(size_, "byte"), with_commas(header_.file_bytes())));
  }
  const std::uint64_t blocks = header_.blocks();
  checksums_.resize((blocks + 1) * kChecksumBytes);
  file_.read_at(start_.size() + header_.payload_bytes(), checksums_);
  checksum_ = read_checksum(checksums_, blocks * kChecksumBytes);
  checksums_.resize(blocks * kChecksumBytes);
  if (block_checksum(checksums_, start_, blocks) != checksum_)
    throw DamageError(fmt::format("{} is damaged: its list of checksums is wrong", file_.name()));

  if (!header_.is_compact && blocks > kBlocksAtOnce) {
    blocks_ = std::vector<std::atomic<const char*>>(blocks);
    return;
  }
  payload_.resize(header_.payload_bytes() + sizeof(std::uint64_t));  // entry_at() reads a word.
  for (std::uint64_t block = 0; block < blocks; ++block)
    read_block(block, &payload_[block * kBlockBytes]);
  if (header_.is_compact) read_steps();
}

// No value depends on this, since each block has its checksum. It makes the error come at once, and
// not with the first block that was not kept.
void TableFile::require_unchanged() const {
  if (state_of(file_) == std::pair(written_at_, size_)) return;
  throw DamageError(
      fmt::format("{} was overwritten or changed while it was open; open it again", file_.name()));
}

std::string_view TableFile::read_block(std::uint64_t number, char* to) const {
  const std::uint64_t first = number * kBlockBytes;
  const std::uint64_t size = std::min(kBlockBytes, header_.payload_bytes() - first);
  const std::string_view bytes(to, file_.read_at(start_.size() + first, {to, size}));
  if (block_checksum(bytes, start_, number) == read_checksum(checksums_, number * kChecksumBytes))
    return bytes;
  require_unchanged();
  throw DamageError(fmt::format("{} is damaged: the block at byte {} fails its checksum",
                                file_.name(), with_commas(start_.size() + first)));
}

const char* TableFile::keep_block(std::uint64_t number) const {
  auto block = std::make_unique<Block>();
  const char* bytes = read_block(number, block->data()).data();
  kept_.push_back(std::move(block));
  kept_bytes_ += kBlockBytes;
  return blocks_[number] = bytes;
}

void TableFile::make_room() const {
  static const auto most_bytes = static_cast<std::uint64_t>(usable_memory() / 4);
  if (kept_bytes_ <= most_bytes) return;
  const std::scoped_lock lock(reading_);
  for (std::atomic<const char*>& block : blocks_) block = nullptr;
  kept_.clear();
  kept_bytes_ = 0;
}

void TableFile::visit_payload(Range bytes,
                              const std::function<void(std::string_view)>& take) const {
  assert(bytes.end <= header_.payload_bytes());
  if (is_in_memory()) return take(std::string_view(payload_).substr(bytes.begin, bytes.size()));
  require_unchanged();
  Block buffer;
  for (std::uint64_t at = bytes.begin; at < bytes.end;) {
    const std::string_view piece =
        read_block(at / kBlockBytes, buffer.data()).substr(at % kBlockBytes, bytes.end - at);
    take(piece);
    at += piece.size();
  }
}

std::vector<Step> TableFile::steps() const {
  std::vector<Step> all(header_.entries);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = step(i);
  return all;
}

std::span<const Transition> TableFile::transitions() const {
  if (header_.version() > 1) return widened_;
  return {reinterpret_cast<const Transition*>(payload_.data()), header_.entries};
}

void TableFile::check_every_block(Progress& progress) const {
  if (is_in_memory()) return;
  progress.start({"checksums", "blocks", header_.blocks()});
  Block buffer;
  for (std::uint64_t block = 0; block < header_.blocks(); progress.advance(++block))
    read_block(block, buffer.data());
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
