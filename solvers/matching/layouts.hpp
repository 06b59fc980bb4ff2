#pragma once

#include <cstdint>
#include <span>

#include <firenet/layout.hpp>

namespace firenet {

// Answers the layouts in `indices`, or the run from `first` if that is null.
void match_layouts(Shape shape, std::uint64_t first, const std::uint64_t* indices,
                   std::span<std::uint8_t> answers);

}  // namespace firenet
