#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cera {

// The rules of a robots.txt for one crawler (RFC 9309).
struct Robots {
  struct Rule {
    std::string pattern;
    bool allows = false;
  };

  std::vector<Rule> rules;
  double delay_seconds = 0;

  // `path` includes the query. The longest matching rule wins, and Allow wins a tie.
  bool allows(std::string_view path) const;
};

// From the groups that name `agent`, or failing those, from the groups for "*".
Robots parse_robots(std::string_view text, std::string_view agent);

}  // namespace cera
