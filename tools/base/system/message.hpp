// Errors, warnings and notes. They carry the options that they mention as data, so that the program
// can write --limit N where Python writes limit=N.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>

namespace firenet {

// An option, and perhaps a value for it.
struct Mention {
  std::string name;                      // As a member of Selection has it: "with_holes".
  std::vector<std::string> values = {};  // None, one, or the two ends of a range.
  bool is_text = false;                  // Its value needs quotes in a programming language.
  std::string command = {};              // If it is an option of another command.

  bool operator==(const Mention&) const = default;
};

// How a front end writes an option, and whether it has one of that name.
struct Spelling {
  std::string (*write)(const Mention&);
  bool (*offers)(const std::string& name);
};

class Message {
 public:
  // A string is plain text, whatever it holds.
  Message(std::string text = "") : pieces_{{std::move(text)}} {}
  Message(const char* text) : Message(std::string(text)) {}
  Message(Mention mention) : pieces_{{"", std::move(mention)}} {}

  // The advice, for a front end that has all the options in it. Any other shows `otherwise`.
  static Message if_offered(Message advice, Message otherwise = {});

  Message& operator+=(const Message& more);
  friend Message operator+(Message start, const Message& more) { return start += more; }

  bool operator==(const Message&) const = default;

  std::string spelled(const Spelling& spelling) const;
  // For C++, where an option is a member of a struct.
  std::string spelled() const;

 private:
  struct Piece {
    std::string text;
    std::optional<Mention> mention = std::nullopt;
    std::vector<Message> choices = {};  // Of if_offered().

    bool operator==(const Piece&) const = default;
  };
  std::vector<Piece> pieces_;
};

// A literal with a {} for each argument, and with options in angle brackets:
//
//   <unique>   <limit=N>   <limit={}>   <walls=0..4>   <family='{}'>   <survey:by='{}'>
//
// Only the literal is searched for these, and never an argument.
template <std::size_t kArguments>
struct Pattern {
  consteval Pattern(const char* literal) : text(literal) {
    std::size_t places = 0;
    for (std::size_t at = 0; (at = text.find("{}", at)) != text.npos; ++at) ++places;
    if (places != kArguments) throw "the pattern does not fit its arguments";
  }
  std::string_view text;
};

Message fill_pattern(std::string_view pattern, const std::vector<Message>& arguments);

// An argument is a Message, or anything that fmt can print.
template <class... Arguments>
Message message(Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  [[maybe_unused]] const auto convert = []<class Argument>(const Argument& argument) -> Message {
    if constexpr (std::is_convertible_v<Argument, Message>) {
      return argument;
    } else {
      return fmt::format("{}", Argument(argument));  // fmt takes a join only as a temporary.
    }
  };
  return fill_pattern(pattern.text, {convert(arguments)...});
}

// An error that keeps its message. what() has the spelling of C++.
template <class Kind>
struct WithMessage : Kind, Message {
  explicit WithMessage(const Message& text) : Kind(text.spelled()), Message(text) {}
};

// Of any exception.
Message message_of(const std::exception& error);

template <class... Arguments>
auto input_error(Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  return WithMessage<InputError>(message(pattern, arguments...));
}

template <class... Arguments>
auto limit_error(Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  return WithMessage<LimitError>(message(pattern, arguments...));
}

// A line for the user that is no result and no error.
struct Remark {
  enum class Level { plain, note, warning };

  Message text;
  Level level = Level::plain;
  std::string place = {};  // In a file, such as "boards.txt:3:1: ".

  // "boards.txt:3:1: warning: ..."
  Message line() const;
};
using Remarks = std::function<void(const Remark&)>;
inline void no_remarks(const Remark& /*remark*/) {}

template <class... Arguments>
Remark note(Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  return {message(pattern, arguments...), Remark::Level::note};
}

template <class... Arguments>
Remark warning(Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  return {message(pattern, arguments...), Remark::Level::warning};
}

}  // namespace firenet
