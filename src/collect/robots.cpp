#include "collect/robots.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cera {
namespace {

// "*" is any text, and a final "$" is the end. Otherwise the pattern need only begin the path.
bool matches(std::string_view pattern, std::string_view path) {
  const bool to_end = pattern.ends_with('$');
  const std::vector<std::string_view> pieces = split(pattern.substr(0, pattern.size() - to_end), '*');
  if (!path.starts_with(pieces.front())) return false;
  path.remove_prefix(pieces.front().size());
  for (std::size_t index = 1; index < pieces.size(); ++index) {
    if (to_end && index + 1 == pieces.size()) return path.ends_with(pieces[index]);
    const std::size_t at = path.find(pieces[index]);
    if (at == std::string_view::npos) return false;
    path.remove_prefix(at + pieces[index].size());
  }
  return !to_end || path.empty();
}

}  // namespace

bool Robots::allows(std::string_view path) const {
  std::pair<std::size_t, bool> best{0, true};
  for (const Rule& rule : rules) {
    if (matches(rule.pattern, path)) best = std::max(best, {rule.pattern.size(), rule.allows});
  }
  return best.second;
}

Robots parse_robots(std::string_view text, std::string_view agent) {
  Robots own;
  Robots general;
  bool is_named = false;
  std::vector<Robots*> group;
  bool in_rules = false;
  const std::string lines = replace_all(replace_all(text, "\r", "\n"), "\xef\xbb\xbf", "");
  for (std::string_view line : split(lines, '\n')) {
    line = line.substr(0, line.find('#'));
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string key = lowercase(trim(line.substr(0, colon)));
    const std::string_view value = trim(line.substr(colon + 1));
    if (key == "user-agent") {
      if (in_rules) group.clear();
      in_rules = false;
      const std::string name = lowercase(value.substr(0, value.find('/')));
      is_named = is_named || name == agent;
      if (name == agent || name == "*") group.push_back(name == agent ? &own : &general);
    } else if (is_one_of(key, {"allow", "disallow", "crawl-delay"})) {
      in_rules = true;
      for (Robots* robots : group) {
        if (key == "crawl-delay") robots->delay_seconds = std::max(0.0, parse_real(value).value_or(0));
        if (key != "crawl-delay" && !value.empty())
          robots->rules.push_back({std::string(value), key == "allow"});
      }
    }
  }
  return is_named ? own : general;
}

}  // namespace cera
