#pragma once

#include <string_view>

namespace firenet {

// The bytes that this process can hope to use: the machine's memory, or less where a control group
// or a resource limit says so.
double usable_memory();

// Throws LimitError("WORK needs over ...") if it does not fit.
void require_memory(double bytes, double usable, std::string_view work);

}  // namespace firenet
