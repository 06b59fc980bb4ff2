#pragma once

#include <functional>
#include <span>
#include <vector>

#include "commands/judge/trial.hpp"

namespace firenet {

// Takes boards out of a sequence that fails, for as long as it still fails. Each call of `fails`
// that returns true is on fewer boards than the one before.
void shorten(std::vector<Case> cases, const std::function<bool(std::span<const Case>)>& fails);

}  // namespace firenet
