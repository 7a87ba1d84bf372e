#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace cera {

// The views point into `prose`. A line break ends a sentence, unless the next line carries on in lower case.
std::vector<std::string_view> split_sentences(std::string_view prose);

// Appends the key_of each token: words in lower case without their apostrophes, "," for a pause, each Chinese
// character alone, and a name such as "#version" or "#link" for what is not a word.
void append_tokens(std::string_view sentence, std::vector<std::uint64_t>& keys);

}  // namespace cera
