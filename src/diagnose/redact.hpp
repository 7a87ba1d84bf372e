#pragma once

#include <set>
#include <string>
#include <string_view>

namespace cera {

struct KnownNames {
  std::set<std::string> users;
  std::set<std::string> hosts;
};

void learn_names(std::string_view text, KnownNames& names);

// Removes user names, host names, home paths, addresses and tokens. A name that the text gives away in one
// place, such as a home path, is removed everywhere.
std::string redact(std::string_view text, KnownNames names);

}  // namespace cera
