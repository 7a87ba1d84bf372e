#include "analysis/study.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "findings/columns.hpp"

namespace cera {
namespace {

constexpr auto groups = std::to_array<Group>({
    {"about_gpu", &Findings::about_gpu, "GPU questions", "other questions"},
    {"gpu_error", &Findings::gpu_error, "threads with a GPU error", "other threads", "has_error_trace"},
    {"keyword_cuda", &Findings::keyword_cuda, "threads with a CUDA keyword", "other threads"},
    {"has_code_block", &Findings::has_code_block, "questions with code", "questions without code",
     "has_code_block"},
    {"has_error_trace", &Findings::has_error_trace, "questions with an error trace", "questions without one",
     "has_error_trace"},
    {"asker_is_maintainer", &Findings::asker_is_maintainer, "maintainers' threads", "other people's threads",
     "asker_is_maintainer"},
});

}  // namespace

const Group& group_named(std::string_view column) {
  std::vector<std::string> names;
  for (const Group& group : groups) {
    if (group.column == column) return group;
    names.emplace_back(group.column);
  }
  const bool comes_later = is_one_of(
      column, {"resolved", "self_resolved", "hours_to_resolution", "hours_to_first_reply", "outcome",
               "fix_post_id", "remedy", "posts", "replies", "views", "likes", "closed", "partial"});
  const std::string fault = comes_later
                                ? "is known only after posting, so it would measure the outcome itself"
                            : find_column(column) != nullptr ? "is not true or false"
                                                             : "is not a column";
  throw UsageError(fault + ". Use one of " + join(names, ", "));
}

const Group& default_group(const Selection& rows) {
  const bool has_bodies = std::ranges::any_of(rows, [](const ThreadRow* row) { return row->found.has_body; });
  return group_named(has_bodies ? "about_gpu" : "keyword_cuda");
}

std::span<const Group> all_groups() { return groups; }

Selection Study::arm(const Selection& rows, bool treated) const {
  return select(rows, [&](const ThreadRow& row) { return is_treated(row) == treated; });
}

bool Study::is_followed_to_horizon(const ThreadRow& row) const {
  return add_hours(row.created_at, horizon_hours) <= row.observed_until;
}

Selection all_rows(const Table& table) {
  Selection rows(table.size());
  std::ranges::transform(table, rows.begin(), [](const ThreadRow& row) { return &row; });
  return rows;
}

Selection select(const Selection& rows, const std::function<bool(const ThreadRow&)>& keep) {
  Selection kept;
  std::ranges::copy_if(rows, std::back_inserter(kept), [&](const ThreadRow* row) { return keep(*row); });
  return kept;
}

Selection fit_for_rates(const Selection& rows) {
  return select(rows, [](const ThreadRow& row) { return row.picked != Picked::solved_only; });
}

std::size_t count_rows(const Selection& rows, const std::function<bool(const ThreadRow&)>& test) {
  return std::ranges::count_if(rows, [&](const ThreadRow* row) { return test(*row); });
}

Values column_values(const Selection& rows, std::string_view column) {
  const auto cell_of = find_column(column)->of;
  Values values;
  values.reserve(rows.size());
  for (const ThreadRow* row : rows) values.push_back(number_in(cell_of(*row)));
  return values;
}

std::vector<NamedSelection> largest_first(std::map<std::string, Selection> parts) {
  std::vector<NamedSelection> named;
  named.reserve(parts.size());
  for (auto& [name, rows] : parts) named.push_back({name, std::move(rows)});
  std::ranges::stable_sort(named, std::greater{},
                           [](const NamedSelection& part) { return part.rows.size(); });
  return named;
}

std::vector<NamedSelection> split_by_category(const Selection& rows) {
  const bool has_many_hosts = count_rows(rows, [&](const ThreadRow& row) {
                                return host_of(row.source) != host_of(rows.front()->source);
                              }) > 0;
  return largest_first(split_by(rows, [&](const ThreadRow& row) {
    if (row.category.empty()) return has_many_hosts ? row.source.name : "no category";
    const std::string name = parse_integer(row.category) ? "category " + row.category : row.category;
    return has_many_hosts && row.source.kind != SourceKind::github ? row.source.name + ": " + name : name;
  }));
}

std::string needs(const std::string& what) { return "not enough data: needs " + what; }

}  // namespace cera
