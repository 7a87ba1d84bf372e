#pragma once

#include <set>

#include "diagnose/classify.hpp"
#include "diagnose/syntax.hpp"

namespace cera {

enum class Form {
  raised,
  logged,
  // A wording with nothing around it that marks an error, as in prose.
  mentioned,
  warned,
  // A traceback that ends before its exception.
  cut_off,
};

// One error, with all its repeats folded in.
struct Event {
  Form form = Form::raised;
  // Never null.
  const Family* family = nullptr;
  Weight weight = Weight::error;
  const CudaStatus* status = nullptr;
  // The exception's class, if it has one.
  std::string type;
  // Its own text, without the traceback.
  std::string message;
  std::string signature;
  // Only when several files are read.
  std::string file;
  std::size_t line = 0;
  // Its place among the events.
  std::size_t order = 0;
  std::size_t count = 1;
  // The first to report it, and all that did.
  std::optional<int> rank;
  std::set<int> ranks;
  // The innermost frame that is not in a library.
  std::optional<Frame> frame;
  std::vector<std::string> traceback;
  bool in_teardown = false;

  // The exception that this one was raised from, by signature.
  std::string earlier;
  Link link = Link::none;
  // Since its last occurrence, in the same process.
  std::size_t progress_after = 0;
  bool recovery_after = false;

  bool is_specific() const { return family->id != "other"; }
};

}  // namespace cera
