#pragma once

#include "commands/survey/rows.hpp"

namespace firenet {

// Measures the boards of a batch, and adds them to the rows.
void add_batch(const Question& question, const Batch& batch, Rows& rows);

}  // namespace firenet
