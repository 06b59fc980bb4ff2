#include <filesystem>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "cli/command.hpp"
#include "io/numbers.hpp"
#include "support/shapes.hpp"
#include "sweep/engine.hpp"

namespace firenet::cli {
namespace {

constexpr int kMaxThreads = 1024;
constexpr int kMostShapes = 1'000'000;

}  // namespace

void Arguments::set(const std::string& name, std::vector<std::string> values) {
  if (!values.empty()) values_[name] = std::move(values);
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(values_.at(name).back()) : std::nullopt;
}

std::optional<std::uint64_t> Arguments::integer(const std::string& name, std::uint64_t min,
                                                std::uint64_t max) const {
  const auto typed = text(name);
  return typed ? std::optional(parse_integer(*typed, name, min, max)) : std::nullopt;
}

std::optional<double> Arguments::decimal(const std::string& name, double min, double max) const {
  const auto typed = text(name);
  // Adding zero turns -0 into 0.
  return typed ? std::optional(parse_decimal(*typed, name, min, max) + 0.0) : std::nullopt;
}

void Arguments::exclude(const std::string& name, const std::vector<std::string>& others) const {
  for (const std::string& other : others) {
    if (has(name) && has(other)) {
      throw InputError(fmt::format("{} does not combine with {}", name, other));
    }
  }
}

void Arguments::require(const std::string& name, const std::string& other) const {
  if (has(name) && !has(other)) throw InputError(fmt::format("{} needs {}", name, other));
}

void Arguments::require_apart(const std::string& name, const std::string& other) const {
  const auto resolved = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  const std::string written = text(name).value_or("-");
  if (written == "-" || written.starts_with("/dev/")) return;
  for (const std::string& path : all(other)) {
    if (!path.empty() && resolved(written) == resolved(path)) {
      throw InputError(fmt::format("{} would replace {}, which is also {}; give it another name",
                                   name, path, other));
    }
  }
}

std::string Arguments::format(const std::string& fallback) const {
  return text("--format").value_or(fallback);
}

int Arguments::threads() const {
  return static_cast<int>(integer("--threads", 1, kMaxThreads).value_or(0));
}

std::optional<Sample> Arguments::sample() const {
  require("--seed", "--sample");
  const auto size = integer("--sample", 1, kSweepLimit - 1);
  if (!size) return std::nullopt;
  return Sample{*size, integer("--seed", 0, UINT64_MAX).value_or(0)};
}

std::vector<Shape> Arguments::shapes() const {
  const Shape shape = parse_shape(text("SHAPE").value_or("4"));
  if (has("SHAPE") && !has("--up-to")) return {shape};
  if (shape.cells() > kMostShapes) {
    throw LimitError(fmt::format("--up-to takes at most {} shapes, and {} fit in {}",
                                 with_commas(kMostShapes), with_commas(shape.cells()),
                                 to_string(shape)));
  }
  return shapes_up_to(shape);
}

std::vector<Shape> Arguments::squares() const {
  std::vector<Shape> kept = shapes();
  std::erase_if(kept, [](Shape shape) { return shape.rows() != shape.cols(); });
  if (kept.empty()) {
    throw InputError(
        fmt::format("{} is not square; give one side, or add --up-to", all("SHAPE")[0]));
  }
  return kept;
}

}  // namespace firenet::cli
