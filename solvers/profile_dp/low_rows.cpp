#include "profile_dp/low_rows.hpp"

#include "profile_dp/maxima.hpp"
#include "profile_dp/needed_sets.hpp"
#include "profile_dp/profile.hpp"

namespace firenet {

LowRows::LowRows(int width, Radix radix)
    : width_(width),
      radix_(radix),
      cells_(rows_for(width, radix) * width),
      lines_of_set_(radix.fillings(cells_) / sizeof(CacheLine) + 1),
      table_(lines_of_set_ << width) {
  with_profile_width<kMaxWidth>(width, [&]<int Width>() { tabulate<Width>(); });
}

template <int Width>
void LowRows::tabulate() {
  for (std::size_t index = 0; index < radix_.fillings(cells_); ++index) {
    Profile<Width> low;
    for (int first = 0; first < cells_; first += width_)
      low.read_row(radix_.cells_of(index), first, width_);
    for (int set = 0; set >> width_ == 0; ++set) {
      table_[set * lines_of_set_ + index / 64].bytes[index % 64] =
          static_cast<std::uint8_t>(low[set]);
    }
  }
}

template <int Width>
void LowRows::meet(const RunStart& run, std::span<std::uint8_t> answers) const {
  const int all = (1 << width_) - 1;
  const int high_cells = run.shape.cells() - cells_;
  // The rows above the last high one change seldom.
  Profile<Width> upper;
  std::uint64_t upper_index = ~std::uint64_t{0};
  for (std::size_t done = 0, size = 0; done < answers.size(); done += size) {
    const std::uint64_t low_index = radix_.below(run.first + done, cells_);
    const std::uint64_t high_index = radix_.above(run.first + done, cells_);
    const CellBits cells = radix_.cells_of(high_index);
    if (const std::uint64_t index = radix_.above(high_index, width_); index != upper_index) {
      upper_index = index;
      upper = {};
      for (int first = high_cells - width_; first > 0; first -= width_)
        upper.read_row(cells, first, width_);
    }
    Profile<Width> high = upper;
    if (high_cells > 0) high.read_row(cells, 0, width_);

    std::array<const std::uint8_t*, Profile<Width>::kSets> lows;
    std::size_t count = 0;
    auto add = [&](int set) {
      lows[count++] =
          reinterpret_cast<const std::uint8_t*>(&table_[(all ^ set) * lines_of_set_]) + low_index;
    };
    for_each_needed_set(high, all, all, add);
    size = std::min<std::uint64_t>(answers.size() - done, radix_.fillings(cells_) - low_index);
    add_to_maxima(std::span(lows).first(count), static_cast<std::uint8_t>(high.best()),
                  answers.subspan(done, size));
  }
}

void LowRows::answer_run(const RunStart& run, std::span<std::uint8_t> answers) const {
  with_profile_width<kMaxWidth>(width_, [&]<int Width>() { meet<Width>(run, answers); });
}

}  // namespace firenet
