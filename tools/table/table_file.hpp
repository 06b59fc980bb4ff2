#pragma once

#include <atomic>
#include <cassert>
#include <chrono>
#include <span>
#include <string>
#include <vector>

#include <firenet/table.hpp>

#include "automaton/row_table.hpp"
#include "system/mapping.hpp"
#include "system/progress.hpp"
#include "table/format.hpp"

namespace firenet {

// A table that hands out only bytes whose checksum is right. Safe to share among threads. It is a
// copy in memory, which no change of the file can reach, unless it is flat and too large for that.
class TableFile {
 public:
  explicit TableFile(File file);

  const TableHeader& header() const { return header_; }
  std::uint64_t checksum() const { return checksum_; }

  // Throws DamageError if the table is no copy, and its file was written to. Call it before
  // reading, and again before using what was read.
  void require_unchanged() const;

  const std::uint8_t* payload(std::uint64_t offset, std::uint64_t size) const {
    assert(size > 0 && offset + size <= payload_.size());
    for (std::uint64_t block = offset / kBlockBytes; block * kBlockBytes < offset + size; ++block) {
      if (!is_checked_[block].load(std::memory_order_relaxed)) check_block(block);
    }
    return reinterpret_cast<const std::uint8_t*>(payload_.data()) + offset;
  }
  void prefetch(std::uint64_t offset) const { __builtin_prefetch(payload_.data() + offset); }
  // Of a compact table. Each leads to one of its states.
  std::span<const Transition> transitions() const;

  void check_every_block(Progress& progress) const;
  void release_memory() const { mapping_.release_memory(); }

 private:
  void check_block(std::uint64_t block) const;
  void check_transitions() const;

  File file_;
  std::chrono::nanoseconds written_at_;
  Mapping mapping_;
  TableHeader header_;
  std::string copy_;
  std::string_view bytes_;  // Of the copy, or else of the mapping.
  std::uint64_t checksum_ = 0;
  std::string_view payload_;
  std::string_view checksums_;
  mutable std::vector<std::atomic<bool>> is_checked_;
};

const TableFile& file_of(const Table& table);

}  // namespace firenet
