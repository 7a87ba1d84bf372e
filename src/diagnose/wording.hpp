#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cera {

struct Span {
  std::size_t start = 0;
  std::size_t end = 0;
};

// Text to be searched. Phrases are compared without case, white space, quotation marks and asterisks, so that
// wrapped lines and forum typography make no difference. It keeps a view of `original`.
struct SearchText {
  explicit SearchText(std::string_view text);

  std::string_view original;
  std::string squeezed;
  // Where each byte of `squeezed` is in `original`.
  std::vector<std::uint32_t> offsets;
};

// A phrase in which "…" stands for any short text, or a regular expression between slashes.
class Wording {
 public:
  // Throws Error if it is empty.
  explicit Wording(std::string_view text);

  std::optional<Span> find(const SearchText& text) const;
  // A regular expression that every unwrapped line with this wording matches.
  std::string trigger() const;
  // Why its regular expression does not compile, if it does not.
  std::string fault() const;

 private:
  struct Pattern;

  std::string text_;
  std::vector<std::string> pieces_;
  // Compiled at first use, which most never have.
  std::shared_ptr<Pattern> pattern_;
};

using Wordings = std::vector<Wording>;

bool matches_any(const Wordings& wordings, const SearchText& text);

}  // namespace cera
