#include "table/table_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "text/numbers.hpp"

namespace firenet {
namespace {

// This many blocks, 32 MiB, are checked in a few milliseconds.
constexpr std::uint64_t kBlocksAtOnce = 512;

}  // namespace

TableFile::TableFile(const File& file)
    : name_(file.name()), mapping_(file), header_(decode_header(mapping_.bytes(), name_)) {
  const std::string_view bytes = mapping_.bytes();
  if (bytes.size() != header_.file_bytes()) {
    throw DamageError(fmt::format("{} is {}: it has {}, and its header says {}", name_,
                                  bytes.size() < header_.file_bytes() ? "truncated" : "damaged",
                                  counted(bytes.size(), "byte"),
                                  with_commas(header_.file_bytes())));
  }
  payload_ = bytes.substr(kHeaderBytes, header_.payload_bytes());
  checksums_ = bytes.substr(kHeaderBytes + payload_.size(), header_.blocks() * kChecksumBytes);
  if (block_checksum(checksums_, bytes, header_.blocks()) != checksum()) {
    throw DamageError(fmt::format("{} is damaged: its list of checksums is wrong", name_));
  }
  is_checked_ = std::vector<std::atomic<bool>>(header_.blocks());
  if (header_.blocks() <= kBlocksAtOnce) check_every_block(no_progress);
  if (header_.kind == TableKind::compact) check_transitions();
}

std::uint64_t TableFile::checksum() const {
  return read_checksum(mapping_.bytes(), header_.file_bytes() - kChecksumBytes);
}

std::span<const Transition> TableFile::transitions() const {
  return {reinterpret_cast<const Transition*>(payload(0, payload_.size())), header_.entries};
}

void TableFile::check_every_block(Progress& progress) const {
  progress.start({"checksums", "blocks", header_.blocks()});
  for (std::uint64_t block = 0; block < header_.blocks(); ++block) {
    if (!is_checked_[block].load(std::memory_order_relaxed)) check_block(block);
    if (block % kBlocksAtOnce == kBlocksAtOnce - 1) release_memory();
    progress.advance(block + 1);
  }
}

void TableFile::check_block(std::uint64_t block) const {
  const std::string_view bytes = payload_.substr(block * kBlockBytes, kBlockBytes);
  if (block_checksum(bytes, mapping_.bytes(), block) !=
      read_checksum(checksums_, block * kChecksumBytes)) {
    throw DamageError(fmt::format("{} is damaged: the block at byte {} fails its checksum", name_,
                                  with_commas(kHeaderBytes + block * kBlockBytes)));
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
    throw DamageError(fmt::format("{} is damaged: it has an impossible transition", name_));
  }
}

}  // namespace firenet
