// The fast path for tables. It takes only lines whose meaning is beyond doubt, and leaves any other block of
// text to app/formats/table/, which has the rules and the messages.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <span>
#include <string_view>

#include "loops/entry.h"

namespace kindling {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
[[maybe_unused]] constexpr double kFirstRoundedInteger = 0x1p53;

class Scanner {
 public:
  Scanner(std::string_view text, char separator)
      : next_(text.data()), end_(text.data() + text.size()), separator_(separator) {}

  bool isDone() const { return next_ == end_; }

  bool passLineEnd() {
    passPadding();
    const bool hasReturn = pass('\r');
    return pass('\n') || hasReturn;
  }

  // Only the first `filled` fields may hold anything, and one of them must be a number.
  bool readRow(double* row, std::span<const uint8_t> isNumeric, size_t filled) {
    bool hasValue = false;
    for (size_t column = 0; column < isNumeric.size(); ++column) {
      if (column > 0 && !passSeparator()) return false;
      passPadding();
      if (isDone()) return false;
      if (isAtFieldEnd()) {
        if (separator_ == ' ') return false;
        if (isNumeric[column]) *row++ = kMissing;
      } else if (column >= filled) {
        return false;
      } else if (isNumeric[column]) {
        if (!readNumber(*row++)) return false;
        hasValue = true;
      } else if (!passText()) {
        return false;
      }
    }
    return hasValue && passLineEnd();
  }

 private:
  bool pass(char character) {
    if (isDone() || *next_ != character) return false;
    ++next_;
    return true;
  }

  bool isAtFieldEnd() const {
    return *next_ == separator_ || *next_ == '\n' || *next_ == '\r' || (separator_ == ' ' && *next_ == '\t');
  }

  // Quotes and comments can change where a field or a row ends.
  bool passText() {
    if (pass('"')) return passQuoted();
    for (; !isDone() && !isAtFieldEnd(); ++next_) {
      if (*next_ == '"' || *next_ == '#' || *next_ == '`') return false;
    }
    return true;
  }

  // A line break inside quotes would upset the count of lines.
  bool passQuoted() {
    while (!isDone() && *next_ != '\n' && *next_ != '\r') {
      if (*next_++ == '"' && !pass('"')) return !isDone() && isAtFieldEnd();
    }
    return false;
  }

  bool passPadding() {
    const char* start = next_;
    while (pass(' ') || (separator_ == ' ' && pass('\t'))) continue;
    return next_ != start;
  }

  bool passSeparator() {
    const bool wasPadded = passPadding();
    return separator_ == ' ' ? wasPadded : pass(separator_);
  }

  bool readNumber([[maybe_unused]] double& value) {
#ifndef __cpp_lib_to_chars
    // Apple's library cannot parse floating numbers, so there every block is left to TypeScript.
    return false;
#else
    const auto [stop, error] = std::from_chars(next_, end_, value);
    if (error != std::errc()) {
      value = kMissing;
      return pass('N') && pass('A');
    }
    const std::string_view spelling(next_, stop);
    next_ = stop;
    if (std::abs(value) < kFirstRoundedInteger) return true;
    // A long integer may need a warning, and C's "nan(anything)" is text.
    return spelling.find_first_not_of("-0123456789") != spelling.npos && spelling.back() != ')';
#endif
  }

  const char* next_;
  const char* const end_;
  const char separator_;
};

// `mask` says which columns are numeric. Replies with the number of rows, or -1, and then of lines.
void readPlainRows(Call& call, Out<double> output, In<uint8_t> text, In<uint8_t> mask, int64_t separator,
                   int64_t filled) {
  const std::span<const uint8_t> isNumeric(mask.array(), static_cast<size_t>(mask.count()));
  const int64_t width = mask.count() - std::ranges::count(isNumeric, 0);
  require(width > 0, "a table needs a column of numbers");
  double* values = output.array();
  const int64_t capacity = output.count() / width;
  Scanner scanner({reinterpret_cast<const char*>(text.array()), static_cast<size_t>(text.count())},
                  static_cast<char>(separator));
  int64_t rows = 0;
  int64_t lines = 0;
  for (; !scanner.isDone(); ++lines) {
    if (scanner.passLineEnd()) continue;
    if (rows == capacity || !scanner.readRow(values + rows * width, isNumeric, static_cast<size_t>(filled)))
      return call.reply(0, -1);
    ++rows;
  }
  call.reply(0, static_cast<double>(rows));
  call.reply(1, static_cast<double>(lines));
}

const Entry readPlainRowsEntry("readPlainRows", "output text mask separator filled", Device::Cpu,
                               readPlainRows);

}  // namespace
}  // namespace kindling
