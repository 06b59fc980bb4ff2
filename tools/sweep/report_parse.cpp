// Reads the JSON of shards and checkpoints, and trusts none of it.
#include <firenet/error.hpp>

#include "census/board_count.hpp"
#include "formats/draw.hpp"
#include "sweep/report.hpp"
#include "sweep/report_format.hpp"
#include "text/numbers.hpp"
#include "text/printable.hpp"

namespace firenet {
namespace {

void expect(bool holds, std::string_view fault) {
  if (!holds) throw DamageError(std::string(fault));
}

// The library would quietly turn -1 or 1.5 into an integer.
template <class Integer>
Integer read_count(const Json& json, Integer max) {
  expect(json.is_number_unsigned() && json.get<std::uint64_t>() <= std::uint64_t(max),
         "a number is out of range");
  return json.get<Integer>();
}

const Json& read_array(const Json& json) {
  expect(json.is_array(), "a list is missing");
  return json;
}

Context read_context(const Json& json) {
  return {json.at("version"), json.at("cpu"), json.at("compiler"), json.at("vector_target"),
          read_count(json.at("threads"), INT32_MAX)};
}

Scope read_scope(const Json& json) {
  Scope scope{.input = json.value("input", "")};
  Selection& kept = scope.selection;
  kept.with_holes = json.value("with_holes", false);
  kept.unique = json.value("unique", false);
  if (json.contains("walls")) kept.walls = {json["walls"].at(0), json["walls"].at(1)};
  if (json.contains("answer")) kept.answer = read_count(json["answer"], INT32_MAX);
  if (json.contains("density")) kept.density = {json["density"].at(0), json["density"].at(1)};
  if (json.contains("hole_density")) kept.hole_density = json["hole_density"].get<double>();
  if (json.contains("limit")) kept.limit = read_count(json["limit"], kSpaceLimit);
  return scope;
}

Mismatch read_mismatch(const Json& json) {
  const Board board = board_of_rows(json.at("board"));
  return {board, read_count(json.at("expected"), largest_answer(board.shape())), json.at("actual")};
}

SolverResult read_solver(const Json& json, const ShapeResult& space) {
  SolverResult solver{json.at("name"), json.at("seconds"),
                      read_count(json.at("mismatches"), space.boards)};
  for (const Json& entry : read_array(json.at("counterexamples"))) {
    Mismatch found = read_mismatch(entry);
    expect(found.board.shape() == space.shape, "a counterexample has the wrong shape");
    keep_if_small(solver.counterexamples, std::move(found));
  }
  if (json.contains("shrunk")) solver.shrunk = read_mismatch(json["shrunk"]);
  expect(solver.counterexamples.empty() == (solver.mismatches == 0),
         "the mismatches and the counterexamples disagree");
  expect(!solver.name.empty() && solver.name == printable(solver.name),
         "a solver has no proper name");
  expect(solver.seconds >= 0, "a time is negative");
  return solver;
}

void read_answers(const Json& json, ShapeResult& space) {
  std::uint64_t left = space.boards;
  for (const auto& [key, value] : json.items()) {
    const auto answer =
        static_cast<int>(parse_integer(key, "an answer", 0, largest_answer(space.shape)));
    const std::uint64_t boards = read_count(value, left);
    if (boards != 0) space.answers[answer] += boards;
    left -= boards;
  }
  expect(left == 0, "a histogram does not add up to its layouts");
}

ShapeReport read_space(const Json& json, const Report& report, int version) {
  const Shape shape(read_count(json.at("rows"), kMaxSide), read_count(json.at("cols"), kMaxSide));
  const auto& sample = report.scope.selection.sample;
  ShapeReport space{{shape}, 0};
  space.size = version > 1 ? read_count(json.at("ranks").at("in_all_shards"), kSpaceLimit)
               : sample    ? sample->size
                           : Space(shape).size();
  space.ranks = read_count(version > 1 ? json["ranks"].at("done") : json.at("layouts"),
                           report.range_of(space).size());
  space.boards = read_count(json.at("layouts"), space.ranks);
  read_answers(json.at("answers"), space);
  for (const Json& solver : read_array(json.at("solvers")))
    space.solvers.push_back(read_solver(solver, space));
  expect(space.solvers.size() >= 2, "a space has fewer than two solvers");
  return space;
}

Report read_report(const Json& json, int version) {
  Report report;
  if (version > 1) report.scope = read_scope(json.at("selection"));
  if (json.contains("sample")) {
    const Json& sample = json["sample"];
    report.scope.selection.sample = {
        read_count(sample.at("size"), kSpaceLimit),
        parse_integer(sample.at("seed").get<std::string>(), "the seed")};
  }
  if (json.contains("shard")) {
    const std::uint64_t count = read_count(json["shard"].at("count"), Shard::kMaxCount);
    expect(count > 0, "there are no shards");
    report.shard = {read_count(json["shard"].at("index"), count - 1), count};
  }
  if (json.contains("plugins")) json["plugins"].get_to(report.fingerprints);
  if (json.contains(kTableField)) report.fingerprints[kTableField] = json[kTableField];
  report.context = read_context(json.at("context"));
  if (json["context"].contains("shards")) {
    for (const Json& context : read_array(json["context"]["shards"])) {
      report.shard_contexts.push_back(read_context(context));
    }
  }
  for (const Json& space : read_array(json.at("spaces"))) {
    report.spaces.push_back(read_space(space, report, version));
  }
  expect(!report.spaces.empty(), "it has no spaces");
  expect(json.at("ok") == report.ok(), "\"ok\" and the mismatches disagree");
  return report;
}

// Only the shards of release 1 have none.
void check_checksum(Json json, const Report& report) {
  if (!json.contains("checksum")) {
    return expect(!report.shard || report.context.version == "1.0.0", "its checksum is missing");
  }
  const std::string stored = json["checksum"];
  json.erase("checksum");
  expect(stored == checksum_of(json),
         "its checksum is wrong, so it was changed after it was written");
}

// A report is shallow, and the library copies values by recursion.
bool refuse_deep_nesting(int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
  expect(depth < 32, "it is nested too deeply");
  return true;
}

}  // namespace

Report parse_report(std::string_view text, const std::string& name) {
  int version = 0;
  std::string fault;
  try {
    Json json = Json::parse(text, refuse_deep_nesting);
    version = read_count(json.at("version"), INT32_MAX);
    expect(version >= 1 && version <= kSweepReportVersion, "it has no known version");
    Report report = read_report(json, version);
    check_checksum(std::move(json), report);
    return report;
  } catch (const Json::parse_error& error) {
    fault = fmt::format("it stops being JSON at byte {}", error.byte);
  } catch (const Json::exception& error) {
    fault = error.what();
    fault.erase(0, fault.find("] ") + 2);
  } catch (const Error& error) {
    fault = error.what();
  }
  if (version > kSweepReportVersion) {
    throw InputError(
        fmt::format("{} is a version {} report, and this firenet reads up to {}; upgrade firenet",
                    name, version, kSweepReportVersion));
  }
  throw DamageError(fmt::format("{} is damaged, or no JSON sweep report: {}", name, fault));
}

}  // namespace firenet
