#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace cera {

// The views point into `prose`. A line break ends a sentence, unless the next line carries on in lower case.
std::vector<std::string_view> split_sentences(std::string_view prose);

// Words in lower case without their apostrophes, "," for a pause, each Chinese character alone, and a name
// such as
// "#version" or "#link" for what is not a word. Each view is valid during its call only.
void for_each_token(std::string_view sentence, const std::function<void(std::string_view)>& visit);

}  // namespace cera
