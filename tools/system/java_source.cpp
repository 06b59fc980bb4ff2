#include "system/java_source.hpp"

#include <algorithm>
#include <cctype>
#include <utility>
#include <vector>

namespace firenet {
namespace {

// Names, with their dots, and single signs. Comments and literals are left out.
std::vector<std::string> java_tokens(const std::string& source) {
  const auto is_name = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '$' || c == '.' || c > 127;
  };
  std::vector<std::string> tokens;
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char c = source[at];
    if (source.compare(at, 2, "//") == 0) {
      at = std::min(source.find('\n', at), source.size());
    } else if (source.compare(at, 2, "/*") == 0) {
      at = std::min(source.find("*/", at + 2), source.size()) + 1;
    } else if (c == '"' || c == '\'') {
      for (++at; at < source.size() && source[at] != c;) at += source[at] == '\\' ? 2 : 1;
    } else if (at > 0 && is_name(c) && is_name(source[at - 1])) {
      tokens.back() += c;
    } else if (std::isspace(static_cast<unsigned char>(c)) == 0) {
      tokens.emplace_back(1, c);
    }
  }
  return tokens;
}

}  // namespace

JavaNames java_names(const std::string& source) {
  const std::vector<std::string> tokens = java_tokens(source);
  JavaNames names;
  std::string package;
  std::string top_class;
  bool is_public = false;
  int depth = 0;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string& token = tokens[i];
    depth += token == "{" ? 1 : token == "}" ? -1 : 0;
    if (depth == 1 && token == "void" && tokens[i + 1] == "main")
      names.main_class = package + top_class;
    if (depth != 0) continue;
    if (token == "package") package = tokens[i + 1] + '.';
    if (token == "public") is_public = true;
    if (token != "class") continue;
    top_class = tokens[i + 1];
    if (std::exchange(is_public, false)) names.file = top_class + ".java";
  }
  return names;
}

}  // namespace firenet
