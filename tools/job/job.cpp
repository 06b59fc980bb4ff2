#include "job/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "system/message.hpp"
#include "text/numbers.hpp"
#include "text/printable.hpp"

namespace firenet {

void Job::note_compiler(const Measure& measure) {
  if (!measure.built_with.empty()) counted_with[measure.name] = measure.built_with;
}

void Job::add_file(const std::string& name, const Fingerprint& fingerprint) {
  identity.files[name] = fingerprint.sources;
  if (!fingerprint.build.empty()) builds[name] = fingerprint.build;
}

std::optional<Message> Job::difference_from(const Job& wanted) const {
  if (identity != wanted.identity) return difference(identity, wanted.identity);
  for (const auto& [name, build] : builds) {
    if (const auto other = wanted.builds.find(name);
        other != wanted.builds.end() && other->second != build)
      return fmt::format(
          "it has {} with another fingerprint, from {}other flags, headers or sources", name,
          counted_with.contains(name) ? "another compiler, or " : "");
  }
  return std::nullopt;
}

void Job::add(const Job& other) {
  assert(!other.difference_from(*this));
  identity.scope.selection.own_measures.are_assumed_symmetric |=
      other.identity.scope.selection.own_measures.are_assumed_symmetric;
  unconfirmed.insert(other.unconfirmed.begin(), other.unconfirmed.end());
  for (const auto& [name, sources] : identity.files) {
    if (builds.contains(name) != other.builds.contains(name)) unconfirmed.insert(name);
  }
  builds.insert(other.builds.begin(), other.builds.end());
  for (std::size_t part = 0; part < visited.size(); ++part) {
    visited[part].ranks += other.visited[part].ranks;
    visited[part].boards += other.visited[part].boards;
  }
  add_findings(other);
}

Range Job::range_of(std::size_t part) const {
  return shard.value_or(Shard()).range_of(identity.scope.ranks[part]);
}

bool Job::is_complete(std::size_t part) const {
  const Selection& kept = identity.scope.selection;
  return !kept.sample && !kept.limit && !shard && visited[part].ranks == range_of(part).size();
}

std::uint64_t Job::boards() const {
  std::uint64_t boards = 0;
  for (const Visited& part : visited) boards += part.boards;
  return boards;
}

std::uint64_t Job::ranks_done() const {
  std::uint64_t ranks = 0;
  for (const Visited& part : visited) ranks += part.ranks;
  return ranks;
}

std::uint64_t Job::ranks_in_all() const {
  std::uint64_t ranks = 0;
  for (std::size_t part = 0; part < visited.size(); ++part) ranks += range_of(part).size();
  return ranks;
}

std::string Job::coverage() const {
  const Scope& scope = identity.scope;
  if (!shard && is_finished()) return scope.describe(scope.extent(boards()));
  const auto& sample = scope.selection.sample;
  std::string text = counted(boards(), noun());
  if (shard) text += " in shard " + to_string(*shard);
  if (sample) text += fmt::format(" of a sample (seed {})", sample->seed);
  text = scope.describe(text);
  if (is_finished()) return text;
  return fmt::format("{}; it stopped after {} of {}", text, with_commas(ranks_done()),
                     counted(ranks_in_all(), noun()));
}

std::string Job::caveat() const {
  if (unconfirmed.empty()) return "";
  return fmt::format(
      "; but some results are from firenet 1.1, and may be of another build of {}, with other "
      "flags or headers",
      fmt::join(unconfirmed, " and "));
}

std::vector<std::string> compiler_notes(const std::map<std::string, std::string>& counted_with) {
  std::vector<std::string> notes;
  for (const auto& [name, compiler] : counted_with)
    notes.push_back(printable(fmt::format("{} was counted with {}", name, compiler)));
  return notes;
}

void require_boards(const Job& job) {
  if (!job.visited.empty() && (job.shard || job.boards() > 0)) return;
  const Scope& scope = job.identity.scope;
  const std::string_view noun = scope.selection.family ? job.noun() : "board";
  if (scope.selection.sample && !job.visited.empty())
    throw input_error("the sample has no {}{}; that does not show that there is none", noun,
                      scope.qualifiers());
  throw input_error("there is no {}{} to {}", noun, scope.qualifiers(), job.identity.kind);
}

}  // namespace firenet
