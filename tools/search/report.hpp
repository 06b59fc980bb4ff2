#pragma once

#include "search/search.hpp"

namespace firenet {

// "The best that a search found among the layouts of 9x9, ... no proof ...", without a line end.
std::string verdict_of(const SearchResult& result);

std::string to_text(const SearchResult& result);
std::string to_csv(const SearchResult& result);
std::string to_json(const SearchResult& result);

}  // namespace firenet
