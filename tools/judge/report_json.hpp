#pragma once

#include "judge/judge.hpp"
#include "text/json.hpp"

namespace firenet {

// Adds the fields of a judge report to an object.
void add_judgement(Json& json, const Judgement& judgement);

}  // namespace firenet
