#include "space/request.hpp"

#include <algorithm>

#include "formats/read/read_file.hpp"
#include "space/board_list.hpp"
#include "space/families.hpp"
#include "space/filters.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

Selection selection_of(const SpaceRequest& request) {
  if (request.has("seed") && !request.has("sample")) throw input_error("<seed> needs <sample>");
  Selection selection;
  for (const Filter& filter : filters()) {
    if (!request.has(filter.name)) continue;
    for (const std::string& text : request.options.at(filter.name)) filter.parse(selection, text);
  }
  if (!request.has("sample")) return selection;
  const auto number = [&](const char* name, std::uint64_t min, std::uint64_t max) {
    return request.has(name)
               ? parse_integer(request.options.at(name).back(), Mention{name}, min, max)
               : 0;
  };
  selection.sample = {number("sample", 1, kSpaceLimit - 1), number("seed", 0, UINT64_MAX)};
  if (!selection.density && !selection.walls && !selection.answer && !selection.family)
    selection.density = request.defaults.density;
  return selection;
}

// By rows and then by columns.
std::vector<Shape> given_sizes(const SpaceRequest& request) {
  std::vector<Shape> sizes;
  for (const Shape size : request.sizes) {
    std::ranges::copy(request.has("up_to") ? shapes_up_to(size) : std::vector{size},
                      std::back_inserter(sizes));
    std::ranges::sort(sizes, {}, [](Shape one) { return std::pair(one.rows(), one.cols()); });
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  }
  return sizes;
}

std::vector<Shape> sizes_of(const SpaceRequest& request, const Family* family) {
  std::vector<Shape> sizes = request.sizes.empty() ? request.defaults.sizes : given_sizes(request);
  if (sizes.empty()) throw input_error("SIZE is missing: give one, such as 4, or <input=FILE>");
  if (family != nullptr && family->size == Family::Size::cells && request.has("squares"))
    throw input_error("<squares> does not combine with <family='{}'>", family->name);

  const auto is_oblong = [](Shape size) { return size.rows() != size.cols(); };
  const auto refuse = [](Shape size) {
    throw input_error("{} is not square; give one side, or add <up_to>", to_string(size));
  };
  // A verdict must not leave out a shape that the user has named.
  const bool are_named = !request.sizes.empty() && !request.has("up_to");
  if (const auto oblong = std::ranges::find_if(sizes, is_oblong);
      are_named && request.needs_squares && oblong != sizes.end())
    refuse(*oblong);
  const bool implies_squares =
      request.defaults.up_to_squares || (family != nullptr && family->size != Family::Size::shape);
  if (request.has("squares") || request.needs_squares ||
      (!are_named && implies_squares && sizes.size() > 1)) {
    const Shape last = sizes.back();
    std::erase_if(sizes, is_oblong);
    if (sizes.empty()) refuse(last);
  }
  return sizes;
}

Space read_inputs(const SpaceRequest& request, const Remarks& remarks) {
  if (!request.sizes.empty()) throw input_error("<input> does not combine with SIZE");
  for (const auto& [name, values] : request.options) {
    if (name != "input" && name != "limit" && name != "where")
      throw input_error("<input> does not combine with {}", Mention{name});
  }
  const Symbols symbols(request.symbols);
  BoardList list(selection_of(request));
  const auto add = [&](const Board& board) {
    list.add(board);
    return !list.is_full();
  };
  for (const std::string& path : request.options.at("input")) {
    if (!list.is_full() && read_joined_boards(path, symbols, remarks, add) == 0)
      throw input_error("{} holds no board", path);
  }
  return std::move(list).to_space();
}

}  // namespace

const std::vector<SpaceOption>& space_options() {
  static const std::vector<SpaceOption> table = [] {
    std::vector<SpaceOption> all = {{"up_to", "", "Take every size that fits in the one given"},
                                    {"squares", "", "Keep the square shapes"},
                                    {"sample", "N", "Draw N random boards of each size"},
                                    {"seed", "S", "The seed of the sample (default: 0)"}};
    for (const Filter& filter : filters())
      all.push_back({filter.name, filter.value, filter.help, filter.repeats});
    all.push_back({"input", "FILE", "Take the boards of FILE instead; may be repeated", true});
    return all;
  }();
  return table;
}

SpacePlan plan_space(const SpaceRequest& request, const Remarks& remarks) {
  if (request.has("input")) return {{}, {}, read_inputs(request, remarks)};
  const Selection selection = checked(selection_of(request));
  SpacePlan plan{sizes_of(request, family_of(selection)), selection};
  for (const std::string& text : selection.where)
    warn_if_orientation_matters(Condition(text).measure(), selection, remarks);
  if (const auto wide = selection.unique ? shape_with_its_turn(plan.sizes) : std::nullopt) {
    remarks(
        warning("<unique> takes each shape by itself, so a board of {} is there again as its "
                "quarter turn of {}",
                to_string(*wide), to_string(Shape(wide->cols(), wide->rows()))));
  }
  return plan;
}

}  // namespace firenet
