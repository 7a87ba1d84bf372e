#include "diagnose/environment.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"

namespace cera {
namespace {

using re2::LazyRE2;

constexpr std::size_t max_cards = 8;

void read_once(std::string_view line, const LazyRE2& pattern, std::string& value) {
  if (value.empty()) RE2::PartialMatch(line, *pattern, &value);
}

void read_versions(std::string_view line, Environment& environment) {
  static const LazyRE2 pytorch{
      R"((?i)(?:^|[^\w/-])(?:py)?torch(?:\.__version__| version)?(?: ?[:=]=? *| +)v?([0-2]\.\d+\.\d+(?:[a.]\w+)?(?:\+[\w.]*\w)?))"};
  static const LazyRE2 built_with{
      R"((?:CUDA used to build PyTorch *:|torch\.version\.cuda *[:=]) *(\d+\.\d+))"};
  static const LazyRE2 wheel_tag{R"(\+cu(\d+)(\d)$)"};
  static const LazyRE2 driver{R"((?i)driver version *: *(\d{3}\.\d+(?:\.\d+)?))"};
  // Only beside the driver's version: a container's banner prints "CUDA Version" for its toolkit.
  static const LazyRE2 driver_cuda{R"(Driver Version.*CUDA Version: *(\d+\.\d+))"};
  static const LazyRE2 driver_number{R"((?:too old \(found version|cudaDriverVersion) (\d{4,5})\b)"};
  // What collect_env calls the runtime's version is that of nvcc.
  static const LazyRE2 nvcc{
      R"((?:Cuda compilation tools, release|CUDA runtime version *:|The detected CUDA version \() ?(\d+\.\d+))"};
  static const LazyRE2 python{R"((?:Python [Vv]ersion *: *|[/\\]python)(3\.\d+))"};

  read_once(line, pytorch, environment.pytorch);
  RE2::PartialMatch(line, *built_with, &environment.pytorch_cuda);
  std::string major;
  std::string minor;
  if (environment.pytorch_cuda.empty() &&
      RE2::PartialMatch(environment.pytorch, *wheel_tag, &major, &minor)) {
    environment.pytorch_cuda = major + "." + minor;
  }
  read_once(line, driver, environment.driver);
  read_once(line, driver_cuda, environment.driver_cuda);
  if (int number = 0; RE2::PartialMatch(line, *driver_number, &number)) {
    environment.driver_cuda = fmt::format("{}.{}", number / 1000, number % 1000 / 10);
  }
  read_once(line, nvcc, environment.nvcc);
  read_once(line, python, environment.python);
}

void read_cards(std::string_view line, Environment& environment) {
  static const LazyRE2 card{
      R"((?:GPU ?\d+:? +|configuration *: *|Device \d+: |name: |^\| +\d+ +|^|Warning: +)((?:NVIDIA|Tesla|GeForce|Quadro|TITAN)(?:[ -][A-Z0-9][\w-]*){1,6}?)(?:\.\.\.| with CUDA| which| \(|,|  | major| O(?:n|ff)\b|$))"};
  static const LazyRE2 incompatible{R"(with CUDA capability sm_(\d{2,3}))"};
  static const LazyRE2 stated{R"((?:is of cuda capability|compute capability:?) (\d{1,2})\.(\d)\b)"};
  static const LazyRE2 list{R"(supports CUDA capabilities ((?:\w+_\d+\w? ?)+))"};
  static const LazyRE2 range{R"(Minimum and Maximum cuda capability.*\((\d+)\.(\d)\) ?- ?\((\d+)\.(\d)\))"};

  std::string name;
  if (RE2::PartialMatch(line, *card, &name) && !contains(name, "-SMI") &&
      (capability_of(name) > 0 || contains_any(name, {"GeForce ", "Tesla ", "Quadro "})) &&
      environment.cards.size() < max_cards && std::ranges::count(environment.cards, name) == 0) {
    environment.cards.push_back(name);
  }
  int major = 0;
  int minor = 0;
  // A requirement also names a capability, but not the card's.
  if (!contains_any(line, {"least", "require", "only", "inimum"}) &&
      RE2::PartialMatch(line, *stated, &major, &minor) && environment.capability == 0) {
    environment.capability = 10 * major + minor;
  }
  RE2::PartialMatch(line, *incompatible, &environment.capability);
  if (std::string names; RE2::PartialMatch(line, *list, &names)) {
    environment.architectures.clear();
    for (const std::string_view architecture : split(trim(names), ' '))
      environment.architectures.emplace_back(architecture);
  }
  if (int top = 0, top_minor = 0; environment.architectures.empty() &&
                                  RE2::PartialMatch(line, *range, &major, &minor, &top, &top_minor)) {
    environment.architectures = {fmt::format("sm_{}{}", major, minor),
                                 fmt::format("sm_{}{}", top, top_minor)};
  }
}

}  // namespace

void read_environment(std::string_view line, Environment& environment) {
  read_versions(line, environment);
  read_cards(line, environment);
}

int capability_of(std::string_view card) {
  // From NVIDIA's lists. Earlier rows win.
  static const struct {
    LazyRE2 name;
    int capability;
  } cards[] = {
      {{R"(\bGB10\b)"}, 121},
      {{R"(RTX 50[5-9]0|RTX PRO \d+ Blackwell)"}, 120},
      {{R"(\bG?B300\b)"}, 103},
      {{R"(\bG?B200\b)"}, 100},
      {{R"(\bG?H[12]00\b)"}, 90},
      {{R"(\bL40?S?\b|RTX 40[5-9]0|RTX \d+ Ada)"}, 89},
      {{R"(\bOrin\b)"}, 87},
      {{R"(\bA(?:2|10G?|16|40)\b|RTX A[2-6]\d00|RTX 30[5-9]0)"}, 86},
      {{R"(\bA(?:100|30)\b)"}, 80},
      {{R"(\bT4\b|RTX 20[6-8]0|Quadro RTX|TITAN RTX|GTX 16[56]0)"}, 75},
      {{R"(\bXavier\b)"}, 72},
      {{R"(\bV100|TITAN V\b)"}, 70},
      {{R"(\bP40?\b|GTX 10[5-8]0|TITAN Xp)"}, 61},
      {{R"(\bP100\b)"}, 60},
      {{R"(\bM[46]0\b|GTX 9[5-8]0\b)"}, 52},
      {{R"(GTX 750)"}, 50},
      {{R"(\bK80\b)"}, 37},
      {{R"(\bK40)"}, 35},
  };
  for (const auto& known : cards) {
    if (RE2::PartialMatch(card, *known.name)) return known.capability;
  }
  return 0;
}

}  // namespace cera
