#include "base/system/message.hpp"

#include <algorithm>
#include <array>

namespace firenet {
namespace {

std::string as_member(const Mention& option) {
  std::string value = fmt::format("{}", fmt::join(option.values, ", "));
  if (option.is_text) value = '"' + value + '"';
  if (option.values.size() > 1) value = '{' + value + '}';
  const std::string text = option.name + (value.empty() ? "" : " = " + value);
  return option.command.empty() ? text : fmt::format("{}() with {}", option.command, text);
}

// Takes off the start of the text, up to and with the mark, and returns what came before the mark.
std::string_view take_until(std::string_view& text, std::string_view mark) {
  const std::string_view start = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(start.size() + mark.size(), text.size()));
  return start;
}

Mention mention_in(std::string_view markup, const std::function<Message(std::string_view)>& fill) {
  Mention option;
  std::string_view name = take_until(markup, "=");
  if (name.find(':') != name.npos) option.command = take_until(name, ":");
  option.name = name;
  option.is_text = markup.starts_with('\'');
  if (option.is_text) markup = markup.substr(1, markup.size() - 2);
  while (!markup.empty()) option.values.push_back(fill(take_until(markup, "..")).spelled());
  return option;
}

}  // namespace

Message Message::if_offered(Message advice, Message otherwise) {
  Message choice;
  choice.pieces_[0].choices = {std::move(advice), std::move(otherwise)};
  return choice;
}

Message& Message::operator+=(const Message& more) {
  pieces_.insert(pieces_.end(), more.pieces_.begin(), more.pieces_.end());
  return *this;
}

std::string Message::spelled(const Spelling& spelling) const {
  const auto is_lacking = [&](const Piece& piece) {
    return piece.mention && !spelling.offers(piece.mention->name);
  };
  std::string all;
  for (const auto& [text, mention, choices] : pieces_) {
    all += mention ? spelling.write(*mention) : text;
    if (!choices.empty())
      all += choices[std::ranges::any_of(choices[0].pieces_, is_lacking) ? 1 : 0].spelled(spelling);
  }
  return all;
}

// C++ has none of the options that if_offered() is used for.
std::string Message::spelled() const {
  return spelled({as_member, [](const std::string&) { return false; }});
}

Message fill_pattern(std::string_view pattern, const std::vector<Message>& arguments) {
  auto next = arguments.begin();
  const auto fill = [&](std::string_view text) {
    Message filled;
    while (text.find("{}") != text.npos) filled += std::string(take_until(text, "{}")) + *next++;
    return filled + std::string(text);
  };
  Message all = fill(take_until(pattern, "<"));
  while (!pattern.empty()) {
    all += mention_in(take_until(pattern, ">"), fill);
    all += fill(take_until(pattern, "<"));
  }
  return all;
}

Message message_of(const std::exception& error) {
  const auto* kept = dynamic_cast<const Message*>(&error);
  return kept != nullptr ? *kept : error.what();
}

Message Remark::line() const {
  return place + std::array{"", "note: ", "warning: "}[static_cast<int>(level)] + text;
}

}  // namespace firenet
