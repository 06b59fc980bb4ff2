#include "engine/job/job.hpp"

#include <cassert>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"

namespace firenet {
namespace {

Message boards_in_words(const Scope& scope) {
  const auto& sample = scope.selection.sample;
  Message text =
      sample ? message("<sample={}> <seed={}>", sample->size, sample->seed) : "all boards";
  text += scope.describe("");
  for (const Measure& measure : own_measures_of(scope.selection)) {
    text += fmt::format(", where {} has the fingerprint {}", measure.name,
                        measure.fingerprint.value().text());
  }
  if (!scope.input.empty()) text += " whose checksum is " + scope.input;
  if (scope.selection.limit) text += message(" and <limit={}>", *scope.selection.limit);
  return text;
}

// The first member in which two identities differ, as `one` has it.
Message first_difference(const Identity& one, const Identity& other) {
  if (one.kind != other.kind) return "a " + one.kind;
  if (one.scope != other.scope) return boards_in_words(one.scope);
  if (one.files == other.files) return one.question;
  std::vector<std::string> files;
  for (const auto& [name, fingerprint] : one.files)
    files.push_back(fmt::format("{} with the fingerprint {}", name, fingerprint.text()));
  return files.empty() ? "no plug-in or table" : fmt::format("{}", fmt::join(files, " and "));
}

}  // namespace

Message difference(const Identity& found, const Identity& wanted) {
  assert(found != wanted);
  if (found.scope.selection.unique && found.scope.selection == wanted.scope.selection &&
      found.scope.input.empty() &&
      has_shape_and_its_turn(found.scope.shapes) != has_shape_and_its_turn(wanted.scope.shapes))
    return message("one is from firenet 1.3 or earlier, whose <unique> took both 2x3 and 3x2");
  const Message has = first_difference(found, wanted);
  const Message lacks = first_difference(wanted, found);
  if (has.spelled() == lacks.spelled()) return "it has other shapes";
  return message("it has {}, not {}", has, lacks);
}

void Job::note_compiler(const Measure& measure) {
  if (!measure.built_with.empty()) counted_with[measure.name] = measure.built_with;
}

std::map<std::string, Fingerprint> Job::users_code() const {
  std::map<std::string, Fingerprint> code = identity.files;
  if (identity.kind == "sweep") code.erase(kTableName);
  for (const Measure& filter : own_measures_of(identity.scope.selection))
    code.emplace(filter.name, filter.fingerprint.value());
  return code;
}

std::optional<Message> Job::difference_from(const Job& wanted) const {
  if (identity != wanted.identity) {
    const bool is_other_build = !counted_with.empty() && identity.files != wanted.identity.files;
    return difference(identity, wanted.identity) +
           (is_other_build ? ", from another compiler, or other flags or sources" : "");
  }
  for (const auto& [what, checksum] : checks) {
    if (const auto other = wanted.checks.find(what);
        other != wanted.checks.end() && other->second != checksum)
      return printable(fmt::format("the {} has changed", what));
  }
  return std::nullopt;
}

void Job::add(const Job& other) {
  assert(!other.difference_from(*this));
  identity.scope.selection.own_measures.are_assumed_symmetric |=
      other.identity.scope.selection.own_measures.are_assumed_symmetric;
  unconfirmed.insert(other.unconfirmed.begin(), other.unconfirmed.end());
  const std::map<std::string, Fingerprint> of_other = other.users_code();
  for (const auto& [name, own] : users_code()) {
    if (has_behaviour_of(name) != other.has_behaviour_of(name) ||
        own.build.empty() != of_other.at(name).build.empty())
      unconfirmed.insert(name);
  }
  for (auto& [name, own] : identity.files) {
    if (own.build.empty()) own.build = other.identity.files.at(name).build;
  }
  checks.insert(other.checks.begin(), other.checks.end());
  origins.insert(other.origins.begin(), other.origins.end());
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
      "; but some results were stored without all that tells {} from another build of it",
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
