#include "app/log_input.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/inputs.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "diagnose/lines.hpp"

namespace cera {
namespace {

constexpr std::size_t head_size = 8192;
// A larger notebook is read as text, which still finds its tracebacks.
constexpr std::size_t max_notebook_size = std::size_t{16} << 20U;

// A log on a network disk can begin with a run of zeros, so they do not count.
bool is_binary(std::string_view head) {
  const auto zeros = static_cast<std::size_t>(std::ranges::count(head, '\0'));
  const auto controls = std::ranges::count_if(
      head, [](char c) { return c > 0 && c < ' ' && !is_space(c) && c != '\x1b' && c != '\b' && c != '\a'; });
  return 50 * static_cast<std::size_t>(controls) > head.size() - zeros;
}

void add_text(Json value, std::string_view separator, LineSplitter& lines) {
  lines.add(value.text());
  for (const Json part : value.items()) {
    lines.add(part.text());
    lines.add(separator);
  }
}

// Only outputs: a cell's source may well name an error that it did not have.
bool read_notebook(Stream& input, LineSplitter& lines) {
  const std::string_view head = trim(input.peek(head_size).substr(0, head_size));
  if (!head.starts_with('{') || !contains_any(head, {"\"cells\"", "\"nbformat\""})) return false;
  const std::string_view text = input.peek(max_notebook_size + 1);
  if (text.size() > max_notebook_size) return false;
  JsonParser parser;
  Json cells;
  try {
    cells = parser.parse(text)["cells"];
  } catch (const Error&) {
    return false;
  }
  for (const Json cell : cells.items()) {
    for (const Json output : cell["outputs"].items()) {
      add_text(output["text"], "", lines);
      add_text(output["traceback"], "\n", lines);
      if (output.has("ename") && output["traceback"].items().empty())
        lines.add(output["ename"].text() + ": " + output["evalue"].text() + "\n");
    }
    lines.add("\n");
  }
  return cells.is_array();
}

}  // namespace

void read_logs(const std::vector<std::string>& paths, LogReader& reader, unsigned jobs,
               const std::function<void(const std::string&)>& warn) {
  std::size_t texts = 0;
  std::vector<std::string> failures;
  const auto on_failure = [&](const std::string& name, const std::string& cause) {
    failures.push_back(name + ": " + cause);
  };
  const auto on_file = [&](const std::string& name, Stream& input) {
    if (is_binary(input.peek(head_size).substr(0, head_size)))
      return on_failure(name, "binary data, not a log");
    ++texts;
    reader.begin_file(name);
    LineSplitter lines([&](std::string_view line, std::size_t number) { reader.read_line(line, number); });
    if (!read_notebook(input, lines)) reader.read_text(input, jobs);
    lines.finish();
  };
  for (const std::string& path : paths) {
    require_input(path);
    visit_input(path, {on_file, on_failure});
  }
  if (texts == 0) throw Error(failures.empty() ? "there is no file in " + paths.front() : failures.front());
  for (const std::string& failure : failures) warn(failure);
}

}  // namespace cera
