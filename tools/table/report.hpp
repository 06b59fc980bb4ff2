#pragma once

#include <string>

#include "table/verify.hpp"

namespace firenet {

std::string info_text(const Table& table);
std::string info_json(const Table& table);

std::string to_text(const TableCheck& check);
std::string to_json(const TableCheck& check);

}  // namespace firenet
