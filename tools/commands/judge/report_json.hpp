#pragma once

#include "base/text/json.hpp"
#include "commands/judge/judge.hpp"

namespace firenet {

// Adds the fields of a judge report to an object.
void add_judgement(Json& json, const Judgement& judgement);

}  // namespace firenet
