// The C++ front end, for tests/python/test_front_ends.py. Prints the boards of the space that its
// argument describes in JSON, or else the refusal.
#include <iostream>

#include <nlohmann/json.hpp>

#include <firenet/error.hpp>
#include <firenet/space.hpp>

namespace {

template <class Value>
std::optional<Value> given(const nlohmann::json& request, const char* name) {
  if (!request.contains(name)) return std::nullopt;
  return request[name].get<Value>();
}

template <class Number>
std::optional<firenet::Interval<Number>> interval(const nlohmann::json& request, const char* name) {
  const auto ends = given<std::pair<Number, Number>>(request, name);
  return ends ? std::optional(firenet::Interval<Number>{ends->first, ends->second}) : std::nullopt;
}

firenet::Space space_of(const nlohmann::json& request) {
  firenet::Selection selection{.with_holes = request.value("with_holes", false),
                               .walls = interval<int>(request, "walls"),
                               .answer = given<int>(request, "answer"),
                               .unique = request.value("unique", false),
                               .density = interval<double>(request, "density"),
                               .hole_density = given<double>(request, "hole_density"),
                               .limit = given<std::uint64_t>(request, "limit"),
                               .family = given<std::string>(request, "family"),
                               .where = request.value("where", std::vector<std::string>())};
  if (request.contains("sample")) selection.sample = {request["sample"], request.value("seed", 0U)};
  return firenet::Space(firenet::Shape(request["size"][0], request["size"][1]), selection);
}

}  // namespace

int main(int /*argc*/, char** argv) {
  try {
    const firenet::Space space = space_of(nlohmann::json::parse(argv[1]));
    for (std::uint64_t rank = 0; rank < space.size(); ++rank) {
      if (const auto board = space.at(rank)) std::cout << *board << '\n';
    }
  } catch (const std::exception& error) {
    std::cerr << error.what();
    return 2;
  }
}
