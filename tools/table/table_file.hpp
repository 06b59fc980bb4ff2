#pragma once

#include <atomic>
#include <cassert>
#include <span>
#include <string>
#include <vector>

#include <firenet/table.hpp>

#include "automaton/row_table.hpp"
#include "system/mapping.hpp"
#include "system/progress.hpp"
#include "table/format.hpp"

namespace firenet {

// A mapped table that hands out only bytes whose checksum is right. Safe to share among threads.
class TableFile {
 public:
  explicit TableFile(const File& file);

  const TableHeader& header() const { return header_; }
  std::uint64_t checksum() const;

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

  std::string name_;
  Mapping mapping_;
  TableHeader header_;
  std::string_view payload_;
  std::string_view checksums_;
  mutable std::vector<std::atomic<bool>> is_checked_;
};

const TableFile& file_of(const Table& table);

}  // namespace firenet
