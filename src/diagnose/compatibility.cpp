#include "diagnose/compatibility.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace cera {
namespace {

struct Build {
  std::string_view cuda;
  std::vector<int> capabilities;
};

// PyTorch's builds for Linux on x86-64, as of its release 2.9.
const std::vector<Build>& known_builds() {
  static const std::vector<Build> builds{{"12.6", {50, 60, 70, 75, 80, 86, 90}},
                                         {"12.8", {70, 75, 80, 86, 90, 100, 120}},
                                         {"12.9", {70, 75, 80, 86, 90, 100, 120}},
                                         {"13.0", {75, 80, 86, 90, 100, 120}}};
  return builds;
}

// "12.4" as 124.
int version_number(std::string_view version) {
  const std::vector<std::string_view> parts = split(version, '.');
  return parts.size() < 2 ? 0
                          : static_cast<int>(10 * parse_integer(parts[0]).value_or(0) +
                                             parse_integer(parts[1]).value_or(0));
}

// Compiled code runs on the same major capability, with an equal or higher minor.
bool covers(const std::vector<int>& capabilities, int card) {
  return std::ranges::any_of(capabilities,
                             [&](int built) { return built / 10 == card / 10 && built <= card; });
}

std::vector<int> listed(const Environment& environment, std::string_view prefix) {
  std::vector<int> capabilities;
  for (std::string_view name : environment.architectures) {
    if (!name.starts_with(prefix)) continue;
    name = name.substr(prefix.size(), name.find_last_of("0123456789") + 1 - prefix.size());
    if (const auto number = parse_integer(name)) capabilities.push_back(static_cast<int>(*number));
  }
  return capabilities;
}

std::string builds_for(int card) {
  std::vector<std::string> tags;
  for (const Build& build : known_builds()) {
    if (covers(build.capabilities, card)) tags.push_back("cu" + replace_all(build.cuda, ".", ""));
  }
  if (tags.empty()) return card < 50 ? "No current PyTorch wheel covers it." : "";
  return fmt::format("Of PyTorch 2.9's Linux builds, these cover it: {}.", join(tags, ", "));
}

// The least driver for any program of this major version of CUDA.
int least_driver(int cuda) {
  constexpr std::array<int, 3> from_11{450, 525, 580};
  const int index = cuda / 10 - 11;
  return index >= 0 && index < std::ssize(from_11) ? from_11[index] : 0;
}

int newest_major_for(const Environment& environment) {
  if (!environment.driver_cuda.empty()) return version_number(environment.driver_cuda) / 10;
  const auto driver = parse_integer(split(environment.driver, '.').front());
  for (const int major : {13, 12, 11}) {
    if (driver >= least_driver(10 * major)) return major;
  }
  return driver ? 10 : 0;
}

}  // namespace

Reasoning reason_about_card(const Environment& environment) {
  const int card = environment.capability > 0 || environment.cards.size() != 1
                       ? environment.capability
                       : capability_of(environment.cards[0]);
  if (card == 0) return {};
  const std::string own =
      fmt::format("{} is sm_{}", environment.cards.size() == 1 ? environment.cards[0] : "Your card", card);
  std::vector<int> built = listed(environment, "sm_");
  const bool is_listed = !built.empty();
  const auto known = std::ranges::find(known_builds(), environment.pytorch_cuda, &Build::cuda);
  if (!is_listed && known != known_builds().end()) built = known->capabilities;

  Reasoning reasoning;
  const int cuda = version_number(environment.pytorch_cuda);
  if (built.empty() && card >= 100 && cuda > 0 && cuda < version_number("12.6")) {
    reasoning = {
        "card_too_new",
        {fmt::format("{}, and PyTorch's CUDA {} builds end at sm_90.", own, environment.pytorch_cuda)}};
  } else if (built.empty()) {
    reasoning = {"", {own + "."}};
  } else if (covers(built, card) ||
             std::ranges::any_of(listed(environment, "compute_"), [&](int ptx) { return ptx <= card; })) {
    return {
        "extension_lacks_card",
        {fmt::format("{}, which this PyTorch build {}, so the missing kernel is likely another package's.",
                     own, is_listed ? "covers" : "should cover")}};
  } else {
    const auto [oldest, newest] = std::ranges::minmax(built);
    const char* verb = is_listed ? "has" : "normally has";
    reasoning = {card > newest   ? "card_too_new"
                 : card < oldest ? "card_too_old"
                                 : "",
                 {fmt::format("{}, and this build {} code for sm_{} to sm_{}.", own, verb, oldest, newest)}};
  }
  if (std::string fitting = builds_for(card); !fitting.empty())
    reasoning.sentences.push_back(std::move(fitting));
  return reasoning;
}

Reasoning reason_about_driver(const Environment& environment) {
  const int supported = newest_major_for(environment);
  if (supported == 0) return {};
  const std::string limit =
      environment.driver_cuda.empty() ? fmt::format("{}.x", supported) : environment.driver_cuda;
  Reasoning reasoning{
      "",
      {fmt::format("The driver{} supports CUDA up to {}.",
                   environment.driver.empty() ? "" : " (" + environment.driver + ")", limit)}};
  const int needed = version_number(environment.pytorch_cuda);
  if (needed / 10 > supported && least_driver(needed) > 0) {
    reasoning.sentences.push_back(
        fmt::format("PyTorch is built with CUDA {}, which needs driver {} or newer.",
                    environment.pytorch_cuda, least_driver(needed)));
  } else if (needed / 10 == supported && supported >= 11) {
    reasoning.sentences.push_back(
        fmt::format("That is enough for PyTorch's own CUDA {} kernels, so look for an extension, a container "
                    "or PTX made with a newer toolkit.",
                    environment.pytorch_cuda));
    return reasoning;
  }
  reasoning.sentences.push_back(supported >= 11
                                    ? fmt::format("A build for CUDA {}.x runs on it as it is.", supported)
                                    : "Only a build for that CUDA or an older one runs on it.");
  return reasoning;
}

Reasoning reason_about_toolkit(const Environment& environment) {
  if (environment.nvcc.empty() || environment.pytorch_cuda.empty()) return {};
  const bool same_major =
      version_number(environment.nvcc) / 10 == version_number(environment.pytorch_cuda) / 10;
  return {"",
          {fmt::format("nvcc is {}, and PyTorch is built with CUDA {}. {}", environment.nvcc,
                       environment.pytorch_cuda,
                       same_major ? "Their major versions agree."
                                  : "To build extensions, their major versions must agree.")}};
}

}  // namespace cera
