#pragma once

#include "diagnose/catalog.hpp"

namespace cera {

struct Verdict {
  // Null when no wording matches.
  const Family* family = nullptr;
  Weight weight = Weight::error;
  // Where the wording is.
  Span span;
  const CudaStatus* status = nullptr;
};

struct Setting {
  // The text is an exception's, or is logged as an error.
  bool is_error = false;
  bool in_worker = false;
};

Verdict classify(const SearchText& text, Setting setting, const Catalog& catalog);

}  // namespace cera
