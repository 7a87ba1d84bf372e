#include "findings/versions.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace cera {

Labels stated_versions(const Environment& environment, std::string_view text) {
  static const RE2 named(
      R"((?i)(?:^|[\s(,*])(?:py)?(torch|tensorflow|cudnn|cuda)(?:-gpu|toolkit)?(?: version)?[ *]?(?:is|[:=]=?)?[ *]{0,3}v?(\d{1,2}\.\d{1,2}(?:\.\d{1,2})?)\b)",
      RE2::Latin1);
  constexpr std::array<std::string_view, 4> keys{"torch", "tensorflow", "cuda", "cudnn"};
  constexpr std::array<std::string_view, 5> names{"PyTorch", "TensorFlow", "CUDA", "cuDNN", "driver"};
  std::array<std::string, names.size()> versions{environment.pytorch, "", environment.pytorch_cuda, "",
                                                 environment.driver};
  re2::StringPiece rest(text.data(), text.size());
  for (std::string name, version; RE2::FindAndConsume(&rest, named, &name, &version);) {
    std::string& known = versions.at(std::ranges::find(keys, lowercase(name)) - keys.begin());
    if (known.empty()) known = version;
  }
  Labels stated;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (!versions.at(index).empty())
      stated.push_back(std::string(names.at(index)) + " " + versions.at(index));
  }
  if (!environment.cards.empty()) stated.push_back(environment.cards.front());
  return stated;
}

}  // namespace cera
