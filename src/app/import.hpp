#pragma once

#include <map>

#include "base/url.hpp"
#include "sources/record.hpp"
#include "store/table.hpp"

namespace cera {

struct ImportRequest {
  std::vector<std::string> paths;
  std::optional<Url> site;
  // Makes any skipped input a failure.
  bool strict = false;
};

// What became of the input.
struct ImportResult {
  std::int64_t threads_added = 0;
  // Further copies of a thread.
  std::int64_t duplicates = 0;
  std::int64_t lost_threads = 0;
  std::int64_t orphan_posts = 0;
  std::map<std::string, std::int64_t> left_out;
  std::int64_t problem_count = 0;
  // The first few in sorted order, so that the order of the inputs does not matter.
  std::vector<Problem> problems;
};

using ProblemHandler = std::function<void(const Problem&)>;

// Throws Error if no thread can be read.
ImportResult import_files(Database& store, const ImportRequest& request, const Workers& workers,
                          const ProblemHandler& on_problem);

// "FILE, line 12: CAUSE"
std::string problem_text(const Problem& problem);

}  // namespace cera
