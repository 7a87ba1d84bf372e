#include "diagnose/classify.hpp"

#include "base/text.hpp"

namespace cera {
namespace {

bool has_word(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); !word.empty() && at != std::string_view::npos;
       at = text.find(word, at + 1)) {
    const std::string_view next = text.substr(at + word.size(), 1);
    if (next.empty() || !(is_letter(next[0]) || next[0] == '_')) return true;
  }
  return false;
}

// By name, or else by the longest text: "operation not permitted" begins two longer ones.
const CudaStatus* find_status(const SearchText& text, const Catalog& catalog) {
  const std::string lower = lowercase(text.original);
  const CudaStatus* best = nullptr;
  for (const CudaStatus& status : catalog.statuses) {
    if (has_word(text.original, status.name) || has_word(text.original, status.driver_name)) return &status;
    if ((best == nullptr || status.text.size() > best->text.size()) &&
        contains(lower, lowercase(status.text)))
      best = &status;
  }
  return best;
}

std::optional<Verdict> try_family(const Family& family, std::initializer_list<Weight> weights,
                                  const SearchText& text, Setting setting) {
  for (const Weight weight : weights) {
    if ((weight == Weight::raised && !setting.is_error) ||
        (weight == Weight::in_worker && !setting.in_worker))
      continue;
    for (const Wording& wording : family.wordings[static_cast<std::size_t>(weight)]) {
      if (const auto span = wording.find(text)) {
        if (matches_any(family.unless, text)) return std::nullopt;
        return Verdict{&family, weight, *span};
      }
    }
  }
  return std::nullopt;
}

// One status comes in many wrappers, which cuda.other knows; the status then decides the family.
bool settle_status(Verdict& verdict, const SearchText& text, const Catalog& catalog) {
  if (!verdict.family->id.starts_with("cuda.")) return true;
  const CudaStatus* status = find_status(text, catalog);
  if (status == nullptr) return true;
  if (verdict.family->id == "cuda.other") verdict.family = &catalog.family(status->family);
  if (verdict.family->id == status->family) verdict.status = status;
  return !matches_any(verdict.family->unless, text);
}

}  // namespace

Verdict classify(const SearchText& text, Setting setting, const Catalog& catalog) {
  using enum Weight;
  // A launcher's report of a kill, or of a specific error, says more than that it is a launcher's.
  const std::initializer_list<Weight> specific{warning, weak, peer, error, raised, in_worker};
  const std::initializer_list<Weight> general{fallback, killed, wrapper};
  for (const auto weights : {specific, general}) {
    for (const Family& family : catalog.families) {
      if (auto verdict = try_family(family, weights, text, setting);
          verdict && settle_status(*verdict, text, catalog))
        return *verdict;
    }
  }
  return {};
}

}  // namespace cera
