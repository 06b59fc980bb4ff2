// From a selection to its boards, or to the reason why there can be none.
#pragma once

#include "space/source.hpp"

namespace firenet {

// The selection without what changes nothing. Throws InputError if it contradicts itself.
Selection checked(Selection selection);

// The boards of one shape, before any limit. The selection is checked.
SourcePtr source_of(Shape shape, const Selection& selection);

// Throws a LimitError such as "7x7 has 2^49 layouts, and WHO 2^BITS; take fewer with ...".
[[noreturn]] void refuse_size(const std::vector<Shape>& shapes, const Selection& selection,
                              int bits, std::string_view who);

}  // namespace firenet
