#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cera {

// Without a mark such as "[solved]", which was added when the outcome was known.
std::string title_as_posted(std::string_view title);

// The distinct words of that, in lower case and sorted.
std::vector<std::string> title_words(std::string_view title);

}  // namespace cera
