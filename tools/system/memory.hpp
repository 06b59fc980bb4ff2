#pragma once

namespace firenet {

// The bytes that this process can hope to use: the machine's memory, or less where a control group
// or a resource limit says so.
double usable_memory();

}  // namespace firenet
