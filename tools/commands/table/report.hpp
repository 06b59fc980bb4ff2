#pragma once

#include <string>

#include "commands/table/verify.hpp"

namespace firenet {

std::string info_text(const Table& table);
std::string info_json(const Table& table);

std::string to_text(const AnswerCheck& check);
std::string to_json(const AnswerCheck& check);
std::string to_text(const ValueCheck& check);
std::string to_json(const ValueCheck& check);

}  // namespace firenet
