// Sweep reports as JSON, which is also how shards and checkpoints are stored.
#include <numeric>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "io/draw.hpp"
#include "io/json.hpp"
#include "io/numbers.hpp"
#include "io/text.hpp"
#include "sweep/report.hpp"

namespace firenet {
namespace {

Json write(const Context& context) {
  return {{"version", context.version},
          {"cpu", context.cpu},
          {"compiler", context.compiler},
          {"vector_target", context.vector_target},
          {"threads", context.threads}};
}

Json write(const SolverReport& solver) {
  Json counterexamples = Json::array();
  for (const auto& [layout, expected, actual] : solver.counterexamples) {
    counterexamples.push_back({{"index", std::to_string(layout.index())},
                               {"board", rows_of(Board(layout))},
                               {"expected", expected},
                               {"actual", actual}});
  }
  return {{"name", solver.name},
          {"seconds", solver.seconds},
          {"mismatches", solver.mismatches},
          {"counterexamples", counterexamples}};
}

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

SolverReport read_solver(const Json& json, const SpaceReport& space) {
  SolverReport solver{json.at("name"), json.at("seconds"),
                      read_count(json.at("mismatches"), space.layouts)};
  for (const Json& found : read_array(json.at("counterexamples"))) {
    const std::uint64_t index = parse_integer(found.at("index").get<std::string>(), "an index");
    keep_if_small(solver.counterexamples,
                  {Layout(space.shape, index), read_count(found.at("expected"), 255),
                   read_count(found.at("actual"), 255)});
  }
  expect(solver.counterexamples.empty() == (solver.mismatches == 0),
         "the mismatches and the counterexamples disagree");
  expect(!solver.name.empty() && solver.name == printable(solver.name),
         "a solver has no proper name");
  expect(solver.seconds >= 0, "a time is negative");
  return solver;
}

SpaceReport read_space(const Json& json, const Report& report) {
  SpaceReport space{
      Shape(read_count(json.at("rows"), kMaxSide), read_count(json.at("cols"), kMaxSide))};
  space.layouts = read_count(json.at("layouts"), report.range_of(space).size());
  expect(read_array(json.at("answers")).size() <= 256, "a histogram is too long");
  for (const Json& count : json.at("answers")) {
    space.answers.push_back(read_count(count, space.layouts));
  }
  expect(std::reduce(space.answers.begin(), space.answers.end()) == space.layouts,
         "a histogram does not add up to its layouts");
  for (const Json& solver : read_array(json.at("solvers"))) {
    space.solvers.push_back(read_solver(solver, space));
  }
  expect(space.solvers.size() >= 2, "a space has fewer than two solvers");
  return space;
}

Report read_report(const Json& json) {
  Report report;
  if (json.contains("sample")) {
    const Json& sample = json["sample"];
    report.sample = {read_count(sample.at("size"), kSweepLimit),
                     parse_integer(sample.at("seed").get<std::string>(), "the seed")};
  }
  if (json.contains("shard")) {
    const std::uint64_t count = read_count(json["shard"].at("count"), Shard::kMaxCount);
    expect(count > 0, "there are no shards");
    report.shard = {read_count(json["shard"].at("index"), count - 1), count};
  }
  report.table = json.value("table", "");
  report.context = read_context(json.at("context"));
  if (json["context"].contains("shards")) {
    for (const Json& context : read_array(json["context"]["shards"])) {
      report.shard_contexts.push_back(read_context(context));
    }
  }
  for (const Json& space : read_array(json.at("spaces"))) {
    report.spaces.push_back(read_space(space, report));
  }
  expect(!report.spaces.empty(), "it has no spaces");
  expect(json.at("ok") == report.ok(), "\"ok\" and the mismatches disagree");
  return report;
}

// A report is shallow, and the library copies values by recursion.
bool refuse_deep_nesting(int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
  expect(depth < 32, "it is nested too deeply");
  return true;
}

}  // namespace

std::string to_json(const Report& report) {
  Json json = {{"version", kJsonVersion}, {"ok", report.ok()}, {"context", write(report.context)}};
  for (const Context& context : report.shard_contexts) {
    json["context"]["shards"].push_back(write(context));
  }
  if (report.shard)
    json["shard"] = {{"index", report.shard->index}, {"count", report.shard->count}};
  if (report.sample) {
    json["sample"] = {{"size", report.sample->size}, {"seed", std::to_string(report.sample->seed)}};
  }
  if (!report.table.empty()) json["table"] = report.table;
  for (const SpaceReport& space : report.spaces) {
    Json solvers = Json::array();
    for (const SolverReport& solver : space.solvers) solvers.push_back(write(solver));
    json["spaces"].push_back({{"rows", space.shape.rows()},
                              {"cols", space.shape.cols()},
                              {"layouts", space.layouts},
                              {"complete", report.is_complete(space)},
                              {"answers", space.answers},
                              {"solvers", solvers}});
  }
  return to_text(json);
}

Report parse_report(std::string_view text, const std::string& name) {
  int version = 0;
  std::string fault;
  try {
    const Json json = Json::parse(text, refuse_deep_nesting);
    version = read_count(json.at("version"), INT32_MAX);
    if (version == kJsonVersion) return read_report(json);
    fault = "it has no known version";
  } catch (const Json::parse_error& error) {
    fault = fmt::format("it stops being JSON at byte {}", error.byte);
  } catch (const Json::exception& error) {
    fault = error.what();
    fault.erase(0, fault.find("] ") + 2);
  } catch (const Error& error) {
    fault = error.what();
  }
  if (version > kJsonVersion) {
    throw InputError(
        fmt::format("{} is a version {} report, and this firenet reads up to {}; "
                    "upgrade firenet",
                    name, version, kJsonVersion));
  }
  throw DamageError(fmt::format("{} is damaged, or no JSON sweep report: {}", name, fault));
}

}  // namespace firenet
