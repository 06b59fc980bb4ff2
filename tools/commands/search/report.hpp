#pragma once

#include "commands/search/search.hpp"

namespace firenet {

// The compiler of any count of steps, and the verdict. CSV and SVG have no place for these.
std::vector<std::string> closing_lines(const SearchResult& result);

std::string to_text(const SearchResult& result);
std::string to_csv(const SearchResult& result);
std::string to_json(const SearchResult& result);

}  // namespace firenet
