// Sweep reports as JSON, which is also how shards and checkpoints are stored.
#include "formats/draw.hpp"
#include "sweep/report.hpp"
#include "sweep/report_format.hpp"

namespace firenet {
namespace {

// Past this, in all shapes together, a list with a count for every answer would be mostly zeros.
constexpr std::int64_t kMostCellsForLists = 1 << 22;

Json write(const Context& context) {
  return {{"version", context.version},
          {"cpu", context.cpu},
          {"compiler", context.compiler},
          {"vector_target", context.vector_target},
          {"threads", context.threads}};
}

Json write(const Scope& scope) {
  const Selection& kept = scope.selection;
  Json json = Json::object();
  if (kept.with_holes) json["with_holes"] = true;
  if (kept.walls) json["walls"] = {kept.walls->low, kept.walls->high};
  if (kept.answer) json["answer"] = *kept.answer;
  if (kept.unique) json["unique"] = true;
  if (kept.density) json["density"] = {kept.density->low, kept.density->high};
  if (kept.hole_density) json["hole_density"] = *kept.hole_density;
  if (kept.limit) json["limit"] = *kept.limit;
  if (!scope.input.empty()) json["input"] = scope.input;
  return json;
}

Json write(const Mismatch& mismatch, bool with_index) {
  Json json;
  const auto layout = mismatch.board.layout();
  if (layout && with_index) json["index"] = std::to_string(layout->index());
  json["board"] = rows_of(mismatch.board);
  json["expected"] = mismatch.expected;
  json["actual"] = mismatch.actual;
  return json;
}

Json write(const SolverResult& solver) {
  Json json = {{"name", solver.name},
               {"seconds", solver.seconds},
               {"mismatches", solver.mismatches},
               {"counterexamples", Json::array()}};
  for (const Mismatch& found : solver.counterexamples)
    json["counterexamples"].push_back(write(found, true));
  if (solver.shrunk) json["shrunk"] = write(*solver.shrunk, false);
  return json;
}

Json write_answers(const ShapeResult& space, bool as_list) {
  if (as_list) return dense_answers(space);
  Json::object_t answers;
  for (const auto& [answer, boards] : space.answers)
    answers.emplace_back(std::to_string(answer), boards);
  return answers;
}

bool fits_version_1(const Report& report) {
  return write(report.scope).empty() && report.noun() == "layout" &&
         report.fingerprints.size() == report.fingerprints.count(kTableField);
}

}  // namespace

std::string to_json(const Report& report) {
  const int version = fits_version_1(report) ? 1 : kSweepReportVersion;
  Json json = {{"version", version}, {"ok", report.ok()}, {"context", write(report.context)}};
  for (const Context& context : report.shard_contexts) {
    json["context"]["shards"].push_back(write(context));
  }
  if (report.shard)
    json["shard"] = {{"index", report.shard->index}, {"count", report.shard->count}};
  if (const auto& sample = report.scope.selection.sample) {
    json["sample"] = {{"size", sample->size}, {"seed", std::to_string(sample->seed)}};
  }
  if (version > 1) json["selection"] = write(report.scope);
  for (const auto& [name, fingerprint] : report.fingerprints) {
    (name == kTableField ? json[kTableField] : json["plugins"][name]) = fingerprint;
  }
  std::int64_t cells = 0;
  for (const Shape shape : report.shapes()) cells += shape.cells();
  for (const ShapeReport& space : report.spaces) {
    Json entry = {
        {"rows", space.shape.rows()}, {"cols", space.shape.cols()}, {"layouts", space.boards}};
    if (version > 1) entry["ranks"] = {{"done", space.ranks}, {"in_all_shards", space.size}};
    entry["complete"] = report.is_complete(space);
    entry["answers"] = write_answers(space, cells <= kMostCellsForLists);
    for (const SolverResult& solver : space.solvers) entry["solvers"].push_back(write(solver));
    json["spaces"].push_back(std::move(entry));
  }
  if (report.shard) {
    const std::string checksum = checksum_of(json);
    json["checksum"] = checksum;
  }
  return to_text(json);
}

}  // namespace firenet
