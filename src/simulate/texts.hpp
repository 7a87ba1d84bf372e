#pragma once

#include <span>
#include <string_view>

// What the people of a simulated forum write.

namespace cera {

struct Script {
  std::string_view title;
  std::string_view question;
  // Code or a log.
  std::string_view listing;
  std::string_view fix;
};

// The commonest first.
std::span<const Script> gpu_scripts();
std::span<const Script> other_scripts();

std::span<const std::string_view> side_remarks();
std::string_view request_for_details();
std::string_view thanks();

}  // namespace cera
