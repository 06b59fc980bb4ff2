#include "profile_dp/wide_run.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "profile_dp/maxima.hpp"
#include "profile_dp/needed_sets.hpp"

namespace firenet {
namespace {

constexpr int kMostRows = 7;
constexpr std::size_t kLargestBlock = 1 << 16;

template <int Width>
class WideBlock {
 public:
  WideBlock(Shape shape, Radix radix)
      : shape_(shape),
        radix_(radix),
        cells_(std::min(shape.cols(), radix.cells_within(kLargestBlock))),
        left_cells_((cells_ + 1) / 2),
        left_size_(radix.fillings(left_cells_)),
        left_(Profile<Width>::kSets * left_size_) {}

  // Answers the boards from `first` that lie in its block, and returns how many those are.
  std::size_t answer_start(std::uint64_t first, std::span<std::uint8_t> answers) {
    const auto [walls, holes] = radix_.cells_of(first);
    columns_.fill({});
    for (int cell = cells_; cell < shape_.cells(); ++cell) {
      CellBits& column = columns_[cell % shape_.cols()];
      column.walls |= (walls >> cell & 1) << (cell / shape_.cols());
      column.holes |= (holes >> cell & 1) << (cell / shape_.cols());
    }
    offset_ = radix_.below(first, cells_);
    answers_ = answers.first(std::min(answers.size(), radix_.fillings(cells_) - offset_));
    read_left({}, 0, 0);
    read_right({}, shape_.cols() - 1, 0);
    return answers_.size();
  }

 private:
  // `top` is the digit of the column's cell in row 0, if that is one in which the boards differ.
  Profile<Width> after(Profile<Width> profile, int col, unsigned top) const {
    profile.read_row({columns_[col].walls | top % 2, columns_[col].holes | top / 2}, 0,
                     shape_.rows());
    return profile;
  }

  // Tabulates the profile of each filling of the left part.
  void read_left(const Profile<Width>& profile, int col, std::size_t index) {
    if (col == left_cells_) {
      std::uint8_t* entry = &left_[index];
      const std::size_t stride = left_size_;
      for (int set = 0; set < Profile<Width>::kSets; ++set, entry += stride)
        *entry = static_cast<std::uint8_t>(profile[set]);
      return;
    }
    for (int top = 0; top < radix_.base(); ++top)
      read_left(after(profile, col, top), col + 1, index + top * radix_.fillings(col));
  }

  void read_right(const Profile<Width>& profile, int col, std::size_t index) {
    if (col < left_cells_) return meet(profile, index);
    for (int top = 0; top < (col < cells_ ? radix_.base() : 1); ++top)
      read_right(after(profile, col, top), col - 1, index + top * radix_.fillings(col));
  }

  void meet(const Profile<Width>& right, std::size_t index) const {
    const std::size_t begin = std::max(index, offset_);
    const std::size_t end = std::min(index + left_size_, offset_ + answers_.size());
    if (begin >= end) return;
    const int all = (1 << shape_.rows()) - 1;
    std::array<const std::uint8_t*, Profile<Width>::kSets> lefts;
    std::size_t count = 0;
    auto add = [&](int set) { lefts[count++] = &left_[(all ^ set) * left_size_ + begin - index]; };
    for_each_needed_set(right, all, all, add);
    add_to_maxima(std::span(lefts).first(count), static_cast<std::uint8_t>(right.best()),
                  answers_.subspan(begin - offset_, end - begin));
  }

  Shape shape_;
  Radix radix_;
  int cells_;                                      // Those in which the boards of a block differ,
  int left_cells_;                                 // and those of them in the left part,
  std::size_t left_size_;                          // which has this many fillings.
  std::vector<std::uint8_t> left_;                 // For each set of rows, a byte for each filling.
  std::array<CellBits, kMaxLayoutCells> columns_;  // The cells that the block shares.
  std::size_t offset_ = 0;                         // Of the first wanted board in the block.
  std::span<std::uint8_t> answers_;
};

}  // namespace

void answer_wide_run(const RunStart& run, std::span<std::uint8_t> answers) {
  with_profile_width<kMostRows>(run.shape.rows(), [&]<int Width>() {
    WideBlock<Width> block(run.shape, run.radix);
    for (std::size_t done = 0; done < answers.size();)
      done += block.answer_start(run.first + done, answers.subspan(done));
  });
}

}  // namespace firenet
