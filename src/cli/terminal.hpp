#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.hpp"

// Results go to stdout; progress, warnings and errors to stderr. All text is made safe for a terminal first.

namespace cera {

// Builds text for one of the two streams, with colour only on a terminal and without NO_COLOR.
class Page {
 public:
  enum class Style { plain, bold, dim, alert };

  explicit Page(int descriptor);

  // Wrapped to the terminal's width, with `lead` before the first line and as much space before the others.
  void paragraph(std::string_view text, Style style = Style::plain, std::string_view lead = "");
  // A paragraph in which every second part stands out: in bold, or else between asterisks.
  void highlighted(const std::vector<std::string>& parts, std::string_view lead);
  void line(std::string_view text = "", Style style = Style::plain);
  // The first row is the heading. `alignment` has "<" or ">" for each column.
  void table(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);
  std::size_t width() const { return width_; }
  // Throws Error if it cannot be written.
  void print() const;

 private:
  int descriptor_;
  bool has_colour_;
  std::size_t width_;
  std::string text_;
};

// Unchanged, for JSON and other data. Throws Error if it cannot be written.
void print_data(std::string_view text);
void print_paragraph(std::string_view text);
void print_message(std::string_view text);
void print_error(std::string_view message);

// Warnings, and a progress bar that appears on a terminal once the work proves long. Safe across threads.
class StatusLine {
 public:
  explicit StatusLine(bool quiet);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  Progress progress();
  // Past a limit, warnings are only counted.
  void warn(std::string_view message);
  // Takes the bar away. Not for use while other threads work.
  void clear();

 private:
  void draw(std::string_view stage, std::uint64_t done, std::uint64_t total);

  std::mutex mutex_;
  bool quiet_;
  bool shows_bar_;
  bool is_drawn_ = false;
  std::size_t warnings_ = 0;
  std::chrono::steady_clock::time_point next_draw_;
  std::string stage_;
  std::chrono::steady_clock::time_point stage_began_;
};

}  // namespace cera
