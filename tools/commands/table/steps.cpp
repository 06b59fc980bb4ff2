#include "commands/table/steps.hpp"

#include <algorithm>
#include <numeric>

#include "commands/table/entries.hpp"

namespace firenet {
namespace {

std::vector<Step> steps_of(std::span<const Transition> transitions) {
  std::vector<Step> steps;
  steps.reserve(transitions.size());
  for (const Transition one : transitions) steps.push_back({next_state(one), gain(one)});
  return steps;
}

}  // namespace

CompactTable::CompactTable(const TableContents& contents, std::vector<Step> all_steps)
    : header{contents, true, all_steps.size()}, steps(std::move(all_steps)) {
  header.gain_bits =
      static_cast<int>(std::bit_width(std::ranges::max(steps, {}, &Step::gain).gain));
  const auto bits = header.gain_bits + static_cast<unsigned>(std::bit_width(header.states() - 1));
  header.entry_bits = static_cast<int>(std::bit_ceil(std::max(bits, 8U)));
}

CompactTable::CompactTable(const TableContents& answers, std::span<const Transition> transitions)
    : CompactTable(answers, steps_of(transitions)) {}

std::string CompactTable::block(const TableHeader& format, std::uint64_t number) const {
  const Range range = entries_in_block(format, number);
  std::vector<std::uint64_t> entries(range.size());
  if (format.is_compact) {
    for (std::size_t i = 0; const Step step : std::span(steps).subspan(range.begin, range.size()))
      entries[i++] = std::uint64_t{step.next} << format.gain_bits | step.gain;
  } else {
    std::iota(entries.begin(), entries.end(), range.begin);
    std::vector<int> values(entries.size());
    follow_steps(header, entries, values, [&](std::uint64_t i) { return steps[i]; });
    for (std::size_t i = 0; const std::int64_t value : values) entries[i++] = value - header.least;
  }
  return pack_entries<std::uint64_t>(entries, format.entry_bits);
}

}  // namespace firenet
