#include <algorithm>
#include <cstdint>

#include "base/error.hpp"
#include "base/files.hpp"
#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace cera;
  static const auto target =
      std::ranges::find(fuzz_targets(), environment_variable("CERA_FUZZ"), &FuzzTarget::name);
  if (target == fuzz_targets().end()) throw Error("CERA_FUZZ names no target");
  target->run({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
