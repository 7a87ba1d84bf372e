#include "cli/options.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace cera {

std::vector<Option> with_common(std::vector<Option> options, CommonOptions& common) {
  constexpr std::int64_t max_jobs = 1024;
  options.push_back({"--json", "", "Print the result as JSON", &common.json});
  options.push_back({"--quiet,-q", "", "Show no progress and no warnings", &common.quiet});
  options.push_back({"--jobs,-j", "N", "Cores to use (all); results never depend on it",
                     take_number(common.jobs, 1, max_jobs)});
  return options;
}

Option CatalogChoice::option() {
  return {"--catalog", "DIR", "Add your team's error families, as TOML files ($CERA_CATALOG)", &folder_};
}

const Catalog& CatalogChoice::get() {
  if (folder_.empty()) folder_ = environment_variable("CERA_CATALOG");
  if (folder_.empty()) return builtin_catalog();
  if (!extended_) extended_ = extended_catalog(folder_);
  return *extended_;
}

Option site_option(std::optional<Url>& site) {
  return {"--site", "URL", "The site of input that does not show its own", [&site](const std::string& text) {
            site = parse_url(contains(text, "://") ? text : "https://" + text);
            if (!site) throw UsageError("is not an http or https address");
          }};
}

TakeValue take_time(std::optional<Time>& time) {
  return [&time](const std::string& text) {
    time = text == "now" ? now() : parse_iso_time(text);
    if (!time) throw UsageError("is not a time. Write 2025-10-31 or 2025-10-31T12:00:00Z");
  };
}

TakeValue take_end_time(std::optional<Time>& time) {
  return [&time](const std::string& text) {
    take_time(time)(text);
    if (text == format_date(*time)) *time += std::chrono::days(1) - Time::duration(1);
  };
}

TakeValue take_hours(double& hours) {
  return [&hours](const std::string& text) {
    constexpr double a_century = 876'600;
    hours = parse_hours(text).value_or(0);
    if (hours * 60 < 1 || hours > a_century) throw UsageError("is not a length of time. Write 7d or 168h");
  };
}

std::int64_t whole_number(const std::string& text, std::int64_t least, std::int64_t most) {
  const auto number = parse_integer(text);
  if (number >= least && number <= most) return *number;
  throw UsageError(most == INT64_MAX ? fmt::format("is not a whole number of {} or more", least)
                                     : fmt::format("is not a whole number from {} to {}", least, most));
}

}  // namespace cera
