#include "engine/job/identity.hpp"

#include <cassert>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "boards/space/condition.hpp"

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

}  // namespace firenet
