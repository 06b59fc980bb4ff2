#pragma once

#include <atomic>
#include <cassert>
#include <chrono>
#include <memory>
#include <shared_mutex>
#include <span>
#include <string>
#include <vector>

#include <tbb/concurrent_vector.h>

#include <firenet/table.hpp>

#include "base/system/file.hpp"
#include "base/system/progress.hpp"
#include "commands/table/entries.hpp"
#include "commands/table/steps.hpp"

namespace firenet {

// A table that hands out only bytes whose checksum is right, from memory that no change of the file
// can reach. A compact or small table is read at once, and a large flat one a block at a time. Safe
// to share among threads. Any call can throw DamageError.
class TableFile {
 public:
  explicit TableFile(File file);

  const std::string& name() const { return file_.name(); }
  const TableHeader& header() const { return header_; }
  std::uint64_t checksum() const { return checksum_; }

  // Calls take(i, entry) for each of the numbers. The blocks that it has to read are kept, up to a
  // quarter of the memory.
  template <class Take>
  void visit_entries(std::span<const std::uint64_t> numbers, Take take) const;
  // Calls take() with these bytes of the payload, in one or more pieces. It keeps no block.
  void visit_payload(Range bytes, const std::function<void(std::string_view)>& take) const;

  // Of a compact table, which was checked when it was opened. Each leads to one of its states.
  Step step(std::uint64_t number) const {
    const std::uint64_t bits = entry_at(payload_.data(), number, header_.entry_bits);
    return {static_cast<std::uint32_t>(bits >> header_.gain_bits),
            static_cast<std::uint32_t>(bits & header_.gain_mask())};
  }
  std::vector<Step> steps() const;
  // The same, of an automaton.
  std::span<const Transition> transitions() const;

  void check_every_block(Progress& progress) const;

 private:
  using Block = std::array<char, kBlockBytes>;

  bool is_in_memory() const { return !payload_.empty(); }
  void require_unchanged() const;
  // Reads and checks it. Returns its bytes, which are fewer in the last block.
  std::string_view read_block(std::uint64_t number, char* to) const;
  const char* keep_block(std::uint64_t number) const;
  void make_room() const;
  void read_steps();

  File file_;
  std::chrono::nanoseconds written_at_;
  std::uint64_t size_;
  TableHeader header_;
  std::string start_;      // The header and its description, as they are stored.
  std::string checksums_;  // Of each block.
  std::uint64_t checksum_ = 0;
  std::string payload_;              // Empty for a large flat table.
  std::vector<Transition> widened_;  // Version 2 stores them narrower.

  // Each block that is in memory, or null. Readers share `reading_`, and it is taken whole to drop
  // the kept blocks.
  mutable std::vector<std::atomic<const char*>> blocks_;
  mutable std::shared_mutex reading_;
  mutable tbb::concurrent_vector<std::unique_ptr<Block>> kept_;
  mutable std::atomic<std::uint64_t> kept_bytes_ = 0;
};

template <class Take>
void TableFile::visit_entries(std::span<const std::uint64_t> numbers, Take take) const {
  constexpr std::size_t kAhead = 32;     // Nearly every look-up misses the processor's cache.
  constexpr std::size_t kInTurn = 1024;  // After this many, the kept blocks may be dropped.
  const int bits = header_.entry_bits;
  if (is_in_memory()) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (i + kAhead < numbers.size())
        __builtin_prefetch(&payload_[numbers[i + kAhead] * bits / 8]);
      take(i, entry_at(payload_.data(), numbers[i], bits));
    }
    return;
  }
  require_unchanged();
  const auto block_of = [&](std::size_t i) { return numbers[i] * bits / 8 / kBlockBytes; };
  const std::uint64_t last_place = kBlockBytes * 8 / bits - 1;  // Of an entry in its block.
  const auto place_of = [&](std::size_t i) { return numbers[i] & last_place; };
  for (std::size_t first = 0; first < numbers.size(); first += kInTurn) {
    make_room();
    const std::shared_lock lock(reading_);
    for (std::size_t i = first; i < std::min(numbers.size(), first + kInTurn); ++i) {
      if (i + kAhead < numbers.size()) {
        if (const char* later = blocks_[block_of(i + kAhead)])
          __builtin_prefetch(later + place_of(i + kAhead) * bits / 8);
      }
      const char* block = blocks_[block_of(i)];
      take(i, entry_at(block != nullptr ? block : keep_block(block_of(i)), place_of(i), bits));
    }
  }
}

const TableFile& file_of(const Table& table);

// The indices of the boards, and their values. Both throw InputError unless the table holds them
// all.
std::vector<std::uint64_t> indices_in(const Table& table, const Batch& batch);
std::vector<int> look_up(const Table& table, const Batch& batch);
// Throws InputError for a table of another measure.
void require_answers(const Table& table);

}  // namespace firenet
