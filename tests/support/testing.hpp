#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string_view>

namespace cera {

// gmock's matchers would double the time to compile each test file.
inline testing::AssertionResult holds(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos)
    return testing::AssertionSuccess() << "found \"" << part << "\" in: " << text;
  return testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
}

}  // namespace cera
