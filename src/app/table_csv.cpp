#include "app/table_csv.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/csv.hpp"
#include "base/text.hpp"
#include "findings/columns.hpp"

namespace cera {
namespace {

struct CellText {
  std::string operator()(std::monostate /*unknown*/) const { return ""; }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(std::int64_t number) const { return std::to_string(number); }
  // Hours: seven decimals keep the millisecond.
  std::string operator()(double number) const { return fmt::format("{:.7f}", number); }
  std::string operator()(Time time) const { return format_time(time); }
  std::string operator()(std::string_view text) const {
    return guard_cell(replace_all(text, std::string_view("\0", 1), "\ufffd"));
  }
};

}  // namespace

void write_table_csv(const Selection& rows, const WriteText& write) {
  std::string csv;
  std::vector<std::string> cells;
  for (const Column& column : table_columns()) cells.emplace_back(column.name);
  append_csv_row(csv, cells);
  for (const ThreadRow* row : rows) {
    cells.clear();
    for (const Column& column : table_columns()) cells.push_back(std::visit(CellText{}, column.of(*row)));
    append_csv_row(csv, cells);
    if (csv.size() > Stream::chunk_size) write(std::exchange(csv, ""));
  }
  write(csv);
}

}  // namespace cera
