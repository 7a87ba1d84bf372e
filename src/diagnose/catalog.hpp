#pragma once

#include <array>

#include "diagnose/wording.hpp"

// The error families, as read from TOML. docs/catalog.md describes the format.

namespace cera {

// What a wording establishes, in the order in which they are tried within a family.
enum class Weight {
  // A warning that can be the cause, wherever it stands.
  warning,
  // A notice, unless nothing else is shown.
  weak,
  // A complaint about another process.
  peer,
  error,
  // An error only inside an exception or a line that is logged as an error, being too common in prose.
  raised,
  // An error only inside a loader's worker.
  in_worker,
  // Only if no other wording matches.
  fallback,
  // A death by a signal that no launcher sends.
  killed,
  // It only reports that something else failed.
  wrapper,
};

inline constexpr std::array<std::string_view, 9> weight_names{
    "warning", "weak", "peer", "error", "raised", "in_worker", "fallback", "killed", "wrapper"};

struct Advice {
  std::string title;
  std::string meaning;
  std::vector<std::string> causes;
  // The cheapest check first.
  std::vector<std::string> steps;
  std::vector<std::string> avoid;
};

// A cause that the log can establish. Its advice replaces the family's, where it gives any.
struct Case {
  std::string id;
  // Empty for a case that is chosen by reasoning from the log's numbers.
  Wordings when;
  Advice advice;
};

struct Family {
  std::string id;
  bool gpu = false;
  // Where two families match, the lower wins.
  std::int64_t order = 0;
  Advice advice;
  std::vector<Case> cases;
  std::array<Wordings, weight_names.size()> wordings;
  Wordings unless;
  // Families that are its consequences when both occur: ids, or prefixes that end in "*".
  std::vector<std::string> outranks;
  std::string because;
  // It can be the cause even when it is only printed as a warning.
  bool warns = false;
  // The process cannot use CUDA after it, and the traceback is unreliable.
  bool poisons = false;
};

struct CudaStatus {
  std::int64_t code = 0;
  std::string name;
  std::string driver_name;
  std::string family;
  std::string text;
  std::string meaning;
};

struct Noise {
  Wordings notice;
  Wordings wrapper;
  Wordings teardown;
  Wordings peer;
};

class Triggers;

struct Catalog {
  // By `order`.
  std::vector<Family> families;
  std::vector<CudaStatus> statuses;
  Noise noise;
  // Changes with its text.
  std::uint64_t hash = 0;
  std::shared_ptr<const Triggers> triggers;

  // Throws Error at an unknown id.
  const Family& family(std::string_view id) const;
};

const Catalog& builtin_catalog();
// The built-in catalog with the *.toml files of `folder`. Throws Error, naming file and line, at a fault.
Catalog extended_catalog(const std::string& folder);

}  // namespace cera
