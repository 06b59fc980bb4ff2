// A matching by the phases of Pothen and Fan, with one of many faults that people really write.
// The variable FAULT has the number of one. It is then right on all layouts up to 4x4, and without
// it on any.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

namespace {

enum class Fault : std::uint8_t {
  none,
  byte_count,       // The answer is a byte,
  short_count,      // or a short.
  two_phases,       // It stops after its greedy start and two phases.
  shallow_search,   // A guard against deep recursion cuts long paths off.
  few_segments,     // There is room for 1,024 column segments.
  short_cells,      // The number of a cell has 16 bits.
  mask_of_32,       // The walls of a row are a mask of 32 bits,
  mask_of_64,       // or of 64.
  short_side,       // A table by column is as long as the original puzzle needs, or the rows.
  holes_are_walls,  // It knows no holes, one way
  holes_are_open,   // or the other.
  nearly_empty,     // With hardly a wall, it takes the narrow side for the answer.
  short_key         // Its cache tells boards apart by their first 64 cells.
};
const char* const kChosen = std::getenv("FAULT");
const auto kFault = static_cast<Fault>(kChosen != nullptr ? std::stoi(kChosen) : 0);

class Matcher {
 public:
  int solve(int rows, int cols, const char* cells) {
    read(rows, cols, cells);
    owner_.assign(std::size_t{1} * rows * cols, -1);
    seen_ = owner_;
    is_matched_.assign(starts_.size() - 1, false);
    int answer = 0;
    phase_ = 0;
    for (int before = -1; before < answer && (kFault != Fault::two_phases || phase_ < 3);
         ++phase_) {
      before = answer;
      for (int row = 0; row < std::ssize(is_matched_); ++row) {
        if (is_matched_[row] || !augment(row, 0)) continue;
        is_matched_[row] = true;
        ++answer;
      }
    }
    return answer;
  }

 private:
  void read(int rows, int cols, const char* cells) {
    cells_ = cells;
    cols_ = cols;
    segments_ = 0;
    starts_.clear();
    crossings_.clear();
    top_.assign(cols, -1);
    const int known_cols = kFault == Fault::short_side ? std::max(rows, 4) : cols;
    for (int cell = 0; cell < rows * cols; ++cell) {
      const int row = cell / cols;
      const int col = cell % cols;
      int& segment = top_[col % known_cols];
      if (col == 0 || is_wall(row, col - 1)) starts_.push_back(crossings_.size());
      if (is_wall(row, col)) segment = -1;
      if (is_wall(row, col) || (cells[cell] == 'o' && kFault != Fault::holes_are_open)) continue;
      if (segment < 0) segment = new_segment(cell);
      crossings_.push_back(segment);
    }
    starts_.push_back(crossings_.size());
  }

  bool is_wall(int row, int col) const {
    if (kFault == Fault::mask_of_32) col %= 32;
    if (kFault == Fault::mask_of_64) col %= 64;
    const char cell = cells_[row * cols_ + col];
    return cell == 'X' || (cell == 'o' && kFault == Fault::holes_are_walls);
  }

  int new_segment(int cell) {
    if (kFault == Fault::few_segments) return segments_++ % 1024;
    return kFault == Fault::short_cells ? static_cast<std::uint16_t>(cell) : cell;
  }

  bool augment(int row, int depth) {
    if (kFault == Fault::shallow_search && depth > 40) return false;
    for (const bool wants_free : {true, false}) {
      for (std::size_t i = starts_[row]; i < starts_[row + 1]; ++i) {
        const int col = crossings_[i];
        if (seen_[col] == phase_ || (owner_[col] < 0) != wants_free) continue;
        seen_[col] = phase_;
        if (!wants_free && !augment(owner_[col], depth + 1)) continue;
        owner_[col] = row;
        return true;
      }
    }
    return false;
  }

  const char* cells_ = nullptr;
  int cols_ = 0;
  std::vector<std::size_t> starts_;  // Of the crossings of each row segment.
  std::vector<int> crossings_;
  std::vector<int> top_;
  std::vector<int> owner_;
  std::vector<int> seen_;
  std::vector<bool> is_matched_;
  int segments_ = 0;
  int phase_ = 0;
};

}  // namespace

extern "C" int firenet_answer(int rows, int cols, const char* cells) {
  if (kFault == Fault::nearly_empty &&
      std::ranges::count(std::string(cells), '.') * 50 > rows * cols * 49L)
    return std::min(rows, cols);
  static Matcher matcher;
  const int answer = matcher.solve(rows, cols, cells);
  if (kFault == Fault::short_key && rows * cols > 64) {
    static std::map<std::string, int> known;
    return known.try_emplace(std::to_string(cols) + std::string(cells, 64), answer).first->second;
  }
  if (kFault == Fault::byte_count) return static_cast<std::uint8_t>(answer);
  return kFault == Fault::short_count ? static_cast<std::int16_t>(answer) : answer;
}
