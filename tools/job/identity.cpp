#include "job/identity.hpp"

#include <cassert>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace firenet {
namespace {

std::string boards_in_words(const Scope& scope) {
  const auto& sample = scope.selection.sample;
  std::string text =
      sample ? fmt::format("--sample {} --seed {}", sample->size, sample->seed) : "all boards";
  text = scope.describe(text);
  if (!scope.input.empty()) text += " whose checksum is " + scope.input;
  if (scope.selection.limit) text += fmt::format(" and --limit {}", *scope.selection.limit);
  return text;
}

// The first member in which two identities differ, as `one` has it.
std::string in_contrast(const Identity& one, const Identity& other) {
  if (one.kind != other.kind) return "a " + one.kind;
  if (one.scope != other.scope) return boards_in_words(one.scope);
  if (one.files == other.files)
    return one.question.empty() ? "only exact built-in solvers"
                                : fmt::format("{}", fmt::join(one.question, " "));
  std::vector<std::string> files;
  for (const auto& [name, fingerprint] : one.files)
    files.push_back(fmt::format("{} with the fingerprint {}", name, fingerprint));
  return files.empty() ? "no plug-in or table" : fmt::format("{}", fmt::join(files, " and "));
}

}  // namespace

std::string difference(const Identity& found, const Identity& wanted) {
  assert(found != wanted);
  const std::string has = in_contrast(found, wanted);
  const std::string lacks = in_contrast(wanted, found);
  return has == lacks ? "it has other shapes" : fmt::format("it has {}, not {}", has, lacks);
}

}  // namespace firenet
