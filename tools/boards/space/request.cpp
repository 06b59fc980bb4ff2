#include "boards/space/request.hpp"

#include <algorithm>
#include <set>

#include "base/text/numbers.hpp"
#include "boards/formats/read/read_file.hpp"
#include "boards/space/board_list.hpp"
#include "boards/space/families.hpp"
#include "boards/space/filters.hpp"

namespace firenet {
namespace {

Selection selection_of(const SpaceRequest& request) {
  if (request.has("seed") && !request.has("sample")) throw input_error("<seed> needs <sample>");
  Selection selection;
  set_own_measures(selection, request.own_measures);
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

// Visits the boards that a request gives, until `visit` returns false.
void visit_given(const SpaceRequest& request, const Remarks& remarks,
                 const std::function<bool(const Board&)>& visit) {
  bool goes_on = true;
  const auto take = [&](const Board& board) { return goes_on = visit(board); };
  if (request.boards) {
    std::ranges::find_if_not(*request.boards, take);
    return;
  }
  const Symbols symbols(request.symbols);
  for (const std::string& path : request.options.at("input")) {
    if (goes_on && read_listed_boards(path, symbols, remarks, take) == 0)
      throw input_error("{} holds no board", path);
  }
}

Space list_given(const SpaceRequest& request, const Context& context) {
  const Mention source{request.boards ? "boards" : "input"};
  if (!request.sizes.empty()) throw input_error("{} does not combine with SIZE", source);
  const std::set<std::string> allowed = {source.name, "limit",          "where",
                                         "unique",    "measure_plugin", "assume_symmetric"};
  for (const auto& [name, values] : request.options) {
    if (!allowed.contains(name))
      throw input_error("{} does not combine with {}", source, Mention{name});
  }
  BoardList list(checked(selection_of(request)));
  visit_given(request, context.remarks, [&](const Board& board) {
    context.progress.check();
    list.add(board);
    return !list.is_full();
  });
  return std::move(list).to_space();
}

}  // namespace

const Options& space_options() {
  static std::deque<Option> rows = {
      flag("--up-to", "Take every size that fits in the one given"),
      flag("--squares", "Keep the square shapes"),
      {"--sample", "N", "Draw N random boards of each size"},
      {"--seed", "S", "The seed of the sample or the search (default: 0)"}};
  static const Options all = [] {
    for (const Filter& filter : filters()) {
      const Role role = filter.value == "FILE"   ? Role::input_file
                        : filter.name == "where" ? Role::measures
                                                 : Role::value;
      rows.push_back({as_flag({filter.name}), filter.value, filter.help, role, filter.repeats});
    }
    rows.push_back({"--input", "FILE", "Take the boards of FILE instead; may be repeated",
                    Role::input_file, true});
    Options options;
    for (const Option& row : rows) options.push_back(&row);
    return options;
  }();
  return all;
}

const Option& space_option(const std::string& keyword) {
  return **std::ranges::find(space_options(), keyword, &Option::keyword);
}

SpacePlan plan_space(const SpaceRequest& request, const Context& context) {
  if (request.has("input") || request.boards)
    return {{}, {.limit = selection_of(request).limit}, list_given(request, context)};
  const Selection selection = checked(selection_of(request));
  const std::vector<Shape> sizes = sizes_of(request, family_of(selection));
  require_no_turned_pattern(sizes, selection_of(request));
  return {sizes, selection};
}

}  // namespace firenet
