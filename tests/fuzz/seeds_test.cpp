#include <gtest/gtest.h>

#include <filesystem>

#include "fuzz/targets.hpp"
#include "support/folder.hpp"

namespace cera {
namespace {

// The seeds include every input with which a fuzzer has found a fault.
TEST(Fuzz, EverySeedKeepsThePromises) {
  for (const FuzzTarget& target : fuzz_targets()) {
    std::size_t seeds = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(project_path("tests/fuzz/seeds/").append(target.name))) {
      EXPECT_NO_THROW(target.run(read_file(file.path()))) << file.path();
      ++seeds;
    }
    EXPECT_GT(seeds, 0U) << target.name;
  }
}

}  // namespace
}  // namespace cera
