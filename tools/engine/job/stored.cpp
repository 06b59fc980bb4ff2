#include "engine/job/stored.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/system/message.hpp"
#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "boards/space/condition.hpp"
#include "boards/space/families.hpp"
#include "boards/space/filters.hpp"

namespace firenet {
namespace {

// A report without a "kind" is of this one.
const std::string kFirstKind = "sweep";

// White space does not count.
std::string checksum_of(const Json& json) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

Json write_context(const Machine& context) {
  return {{"version", context.version},
          {"cpu", context.cpu},
          {"compiler", context.compiler},
          {"vector_target", context.vector_target},
          {"threads", context.threads}};
}

Machine read_context(const Json& json) {
  return {json.at("version"), json.at("cpu"), json.at("compiler"), json.at("vector_target"),
          static_cast<int>(read_count(json.at("threads"), INT32_MAX))};
}

Json write_selection(const Scope& scope) {
  Json json = Json::object();
  for (const Filter& filter : filters()) {
    if (filter.is_given(scope.selection)) filter.write(scope.selection, json[filter.name]);
  }
  if (!scope.input.empty()) json["input"] = scope.input;
  if (!scope.cells.empty()) json["cells"] = scope.cells;
  return json;
}

void read_selection(const Json& json, Scope& scope) {
  scope.input = json.value("input", "");
  scope.cells = json.value("cells", std::vector<int>());
  for (const auto& [field, value] : json.items()) {
    const auto filter = std::ranges::find(filters(), field, &Filter::name);
    if (filter != filters().end()) filter->read(scope.selection, value);
    expect(filter != filters().end() || field == "input" || field == "cells",
           "it has an unknown filter; if a newer firenet wrote it, upgrade");
  }
  standardise_conditions(scope.selection);
  const auto& family = scope.selection.family;
  expect(!family || std::ranges::count(families(), *family, &Family::name) != 0,
         "it has an unknown family; if a newer firenet wrote it, upgrade");
}

Shape shape_of_part(const Json& json) {
  return {static_cast<int>(read_count(json.at("rows"), kMaxSide)),
          static_cast<int>(read_count(json.at("cols"), kMaxSide))};
}

void read_part(const Json& json, Job& job) {
  Scope& scope = job.identity.scope;
  scope.shapes.push_back(shape_of_part(json));
  scope.ranks.push_back(read_count(json.at("ranks").at("in_all_shards"), kSpaceLimit));
  const std::uint64_t ranks =
      read_count(json["ranks"].at("done"), job.range_of(job.visited.size()).size());
  job.visited.push_back({ranks, read_count(json.at("layouts"), ranks)});
}

void read_report(const Json& json, Job& job) {
  Identity& identity = job.identity;
  read_selection(json.at("selection"), identity.scope);
  if (json.contains("sample")) {
    const Json& sample = json["sample"];
    identity.scope.selection.sample = {
        read_count(sample.at("size"), kSpaceLimit),
        parse_integer(sample.at("seed").get<std::string>(), "the seed")};
  }
  if (json.contains("shard")) {
    const std::uint64_t count = read_count(json["shard"].at("count"), Shard::kMaxCount);
    expect(count > 0, "there are no shards");
    job.shard = {read_count(json["shard"].at("index"), count - 1), count};
  }
  const Json plugins = json.value("plugins", Json::object());
  for (const auto& [name, sources] : plugins.items()) identity.files[name] = {sources};
  if (json.contains(kTableName)) identity.files[kTableName] = {json[kTableName]};
  job.context = read_context(json.at("context"));
  const Json builds = json["context"].value("builds", Json::object());
  for (auto& [name, fingerprint] : identity.files) fingerprint.build = builds.value(name, "");
  job.checks = json["context"].value("checks", job.checks);
  job.origins = json["context"].value("origins", job.origins);
  job.counted_with = json["context"].value("counted_with", job.counted_with);
  job.unconfirmed = json["context"].value("unconfirmed", job.unconfirmed);
  for (const Json& context : json["context"].value("shards", Json::array()))
    job.shard_contexts.push_back(read_context(context));
  for (const Json& part : read_array(json.at("spaces"))) read_part(part, job);
  expect(!job.visited.empty(), "it has no spaces");

  identity.kind = json.value("kind", kFirstKind);
}

// Takes the checksum out, and returns what is wrong with it, if anything.
std::string_view checksum_fault(Json& json) {
  if (!json.contains("checksum")) return "its checksum is missing";
  const std::string stored = json["checksum"];
  json.erase("checksum");
  return stored == checksum_of(json)
             ? ""
             : "its checksum is wrong, so it was changed after it was written";
}

// Rewrites a report of any version as one of the newest, and returns its checksum_fault(). No other
// code knows of older versions.
std::string_view upgrade(Json& json, int version) {
  const auto wrote_no_checksum = [&](const Json& context) {
    const std::string release = context.at("version");
    return release == "1.0.0" || (release == "1.1.0" && !json.contains("shard"));
  };
  const Json writers = json.at("context").value("shards", Json::array({json["context"]}));
  const bool needs_none =
      !json.contains("checksum") && std::ranges::all_of(writers, wrote_no_checksum);
  const std::string_view fault = needs_none ? "" : checksum_fault(json);
  if (version < 2) {
    json["selection"] = Json::object();
    for (Json& part : json.at("spaces")) {
      const Json in_all = json.contains("sample") ? json["sample"].at("size")
                                                  : Json(Space(shape_of_part(part)).size());
      part["ranks"] = {{"done", part.at("layouts")}, {"in_all_shards", in_all}};
    }
  }
  if (version < 5 && json.at("selection").contains("unique")) {
    const bool has_own_column = json.contains("by") && json.contains("plugins");
    if (has_own_column || json["selection"].contains("measure_plugin"))
      json["selection"]["assume_symmetric"] = true;
  }
  if (version < 5 && json["selection"].contains("where")) {
    // "sign=-1" meant at most 1.
    for (Json& condition : json["selection"]["where"]) {
      std::string text = condition;
      const std::size_t range = text.rfind('=') + 1;
      if (text[range] == '-' && text.find('-', range + 1) == text.npos)
        text.replace(range, 1, "..");
      condition = text;
    }
  }
  return fault;
}

// A report is shallow, and the library copies values by recursion. Its parser could watch the
// depth, but then takes time quadratic in the length of a list.
Json parse_shallow(std::string_view text) {
  bool is_in_string = false;
  for (std::size_t at = 0, depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_in_string || c == '"') {
      if (c == '\\') ++at;
      if (c == '"') is_in_string = !is_in_string;
    } else if (c == '[' || c == '{') {
      expect(++depth < 32, "it is nested too deeply");
    } else if (depth > 0 && (c == ']' || c == '}')) {
      --depth;
    }
  }
  return Json::parse(text);
}

// Runs a step of reading, and makes its every fault a DamageError that names the file.
void rethrow_as_damage(const std::string& name, const std::function<void()>& step) {
  std::string fault;
  try {
    return step();
  } catch (const Json::parse_error& error) {
    fault = fmt::format("it stops being JSON at byte {}", error.byte);
  } catch (const Json::exception& error) {
    fault = error.what();
    fault.erase(0, fault.find("] ") + 2);
  } catch (const Error& error) {
    fault = error.what();
  }
  throw DamageError(fmt::format("{} is damaged, or no JSON report of firenet: {}", name, fault));
}

}  // namespace

void expect(bool holds, std::string_view fault) {
  if (!holds) throw DamageError(std::string(fault));
}

// The library would quietly turn -1 or 1.5 into an integer.
std::uint64_t read_count(const Json& json, std::uint64_t max) {
  expect(json.is_number_unsigned() && json.get<std::uint64_t>() <= max, "a number is out of range");
  return json;
}

const Json& read_array(const Json& json) {
  expect(json.is_array(), "a list is missing");
  return json;
}

Json json_of(const Job& job) {
  const Identity& identity = job.identity;
  Json json = {
      {"version", kReportVersion}, {"ok", job.ok()}, {"context", write_context(job.context)}};
  if (identity.kind != kFirstKind) json["kind"] = identity.kind;
  if (!job.is_finished()) json["finished"] = false;
  if (!job.checks.empty()) json["context"]["checks"] = job.checks;
  if (!job.origins.empty()) json["context"]["origins"] = job.origins;
  if (!job.counted_with.empty()) json["context"]["counted_with"] = job.counted_with;
  if (!job.unconfirmed.empty()) json["context"]["unconfirmed"] = job.unconfirmed;
  for (const Machine& context : job.shard_contexts)
    json["context"]["shards"].push_back(write_context(context));
  if (job.shard) json["shard"] = {{"index", job.shard->index}, {"count", job.shard->count}};
  if (const auto& sample = identity.scope.selection.sample)
    json["sample"] = {{"size", sample->size}, {"seed", std::to_string(sample->seed)}};
  json["selection"] = write_selection(identity.scope);
  for (const auto& [name, fingerprint] : identity.files) {
    Json& owner = name == kTableName ? json : json["plugins"];
    owner[name] = fingerprint.sources;
    if (!fingerprint.build.empty()) json["context"]["builds"][name] = fingerprint.build;
  }
  for (std::size_t i = 0; i < job.visited.size(); ++i) {
    json["spaces"].push_back(
        {{"rows", identity.scope.shapes[i].rows()},
         {"cols", identity.scope.shapes[i].cols()},
         {"layouts", job.visited[i].boards},
         {"ranks", {{"done", job.visited[i].ranks}, {"in_all_shards", identity.scope.ranks[i]}}},
         {"complete", job.is_complete(i)}});
  }
  job.write_findings(json);
  return json;
}

std::string sealed(Json json) {
  const std::string checksum = checksum_of(json);
  json["checksum"] = checksum;
  return to_text(json);
}

std::string to_json(const Job& job) { return sealed(json_of(job)); }

StoredReport::StoredReport(std::string_view text, std::string name) : name_(std::move(name)) {
  Json json;
  int version = 0;
  rethrow_as_damage(name_, [&] {
    json = parse_shallow(text);
    version = static_cast<int>(read_count(json.at("version"), INT32_MAX));
    expect(version >= 1, "it has no known version");
  });
  if (version > kReportVersion) {
    throw input_error("{} is a version {} report, and this firenet reads up to {}; upgrade firenet",
                      name_, version, kReportVersion);
  }
  rethrow_as_damage(name_, [&] {
    checksum_fault_ = upgrade(json, version);
    read_report(json, job_);
  });
  json_ = std::make_shared<const Json>(std::move(json));
}

void StoredReport::read_into(Job& job) const {
  const bool is_same_kind = job.identity.kind == job_.identity.kind;
  job = job_;
  rethrow_as_damage(name_, [&] {
    if (is_same_kind) {
      job.read_findings(*json_);
      expect(json_->at("ok") == job.ok(), "\"ok\" and the mismatches disagree");
    }
    expect(checksum_fault_.empty(), checksum_fault_);  // Last, since it says the least.
  });
}

}  // namespace firenet
