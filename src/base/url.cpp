#include "base/url.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace cera {

std::optional<Url> parse_url(std::string_view text) {
  const std::size_t scheme_end = text.find("://");
  if (scheme_end == std::string_view::npos) return std::nullopt;
  Url url{.scheme = lowercase(text.substr(0, scheme_end))};
  if (!is_one_of(url.scheme, {"http", "https"})) return std::nullopt;

  text.remove_prefix(scheme_end + 3);
  text = text.substr(0, text.find_first_of("?#"));
  while (text.ends_with('/')) text.remove_suffix(1);
  const std::string_view authority = text.substr(0, text.find('/'));
  url.host = lowercase(authority.substr(authority.rfind('@') + 1));
  url.path = text.substr(authority.size());

  const auto fits_host = [](char c) { return is_letter(c) || is_digit(c) || contains(".-_:[]", {&c, 1}); };
  if (url.host.empty() || !std::ranges::all_of(url.host, fits_host)) return std::nullopt;
  return url;
}

std::optional<Url> parse_typed_url(const std::string& text) {
  return parse_url(contains(text, "://") ? text : "https://" + text);
}

}  // namespace cera
