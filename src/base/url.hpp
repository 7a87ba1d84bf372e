#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cera {

struct Url {
  std::string scheme;
  // In lower case, with its port if it has one.
  std::string host;
  // Without query, fragment or final slash.
  std::string path;

  std::string text() const { return scheme + "://" + host + path; }
};

// Accepts http and https only. Credentials in the address are dropped.
std::optional<Url> parse_url(std::string_view text);
// The same, with https understood if the scheme is left out.
std::optional<Url> parse_typed_url(const std::string& text);

}  // namespace cera
