#pragma once

#include <atomic>
#include <cassert>
#include <chrono>
#include <span>
#include <string>
#include <vector>

#include <firenet/table.hpp>

#include "system/mapping.hpp"
#include "system/progress.hpp"
#include "table/entries.hpp"
#include "table/steps.hpp"

namespace firenet {

// A table that hands out only bytes whose checksum is right. Safe to share among threads. It is a
// copy in memory, which no change of the file can reach, unless it is flat and too large for that.
class TableFile {
 public:
  explicit TableFile(File file);

  const std::string& name() const { return file_.name(); }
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
  std::uint64_t entry(std::uint64_t number) const {
    payload(number * header_.entry_bits / 8, 1);
    return entry_at(payload_.data(), number, header_.entry_bits);
  }
  void prefetch(std::uint64_t number) const {
    __builtin_prefetch(payload_.data() + number * header_.entry_bits / 8);
  }
  // Of a compact table, which was checked when it was opened. Each leads to one of its states.
  Step step(std::uint64_t number) const {
    const std::uint64_t bits = entry_at(payload_.data(), number, header_.entry_bits);
    return {static_cast<std::uint32_t>(bits >> header_.gain_bits),
            static_cast<std::uint32_t>(bits & header_.gain_mask())};
  }
  // The same, of an automaton.
  std::span<const Transition> transitions() const;

  void check_every_block(Progress& progress) const;
  void release_memory() const { mapping_.release_memory(); }

 private:
  void check_block(std::uint64_t block) const;
  void read_steps();

  File file_;
  std::chrono::nanoseconds written_at_;
  Mapping mapping_;
  TableHeader header_;
  std::string copy_;
  std::string_view bytes_;  // Of the copy, or else of the mapping.
  std::uint64_t checksum_ = 0;
  std::string_view payload_;
  std::string_view checksums_;
  std::vector<Transition> widened_;  // Version 2 stores them narrower.
  mutable std::vector<std::atomic<bool>> is_checked_;
};

const TableFile& file_of(const Table& table);

// The indices of the boards, and their values. Both throw InputError unless the table holds them
// all.
std::vector<std::uint64_t> indices_in(const Table& table, const Batch& batch);
std::vector<int> look_up(const Table& table, const Batch& batch);
// Throws InputError for a table of another measure.
void require_answers(const Table& table);

}  // namespace firenet
