#include "diagnose/events.hpp"

#include <algorithm>

#include "diagnose/root.hpp"
#include "diagnose/signature.hpp"

namespace cera {
namespace {

constexpr std::size_t max_events = 400;
constexpr std::size_t max_ranks = 4096;

// The first line speaks for the error; later ones only when it is a wrapper's or says nothing known.
Verdict classify_message(std::string_view message, Setting setting, const Catalog& catalog) {
  const Verdict first = classify(SearchText(message.substr(0, message.find('\n'))), setting, catalog);
  const bool is_settled = first.family != nullptr && first.weight < Weight::fallback &&
                          first.weight != Weight::raised &&
                          (first.family->id != "cuda.other" || first.status != nullptr);
  if (is_settled || message.find('\n') == std::string_view::npos) return first;
  return classify(SearchText(message), setting, catalog);
}

bool can_warn(const Verdict& verdict) {
  return verdict.family != nullptr && (verdict.family->warns || verdict.weight <= Weight::weak);
}

void fold(Event& held, Event repeat) {
  const std::size_t count = held.count + 1;
  std::set<int> ranks = std::move(held.ranks);
  if (ranks.size() < max_ranks) ranks.merge(repeat.ranks);
  const auto worth = [](const Event& event) {
    return std::tuple(!event.in_teardown, -static_cast<int>(event.form), event.frame.has_value());
  };
  if (worth(repeat) > worth(held)) {
    // Where it first showed decides its place among the others, unless that was only a warning.
    if (held.form != Form::warned && !held.in_teardown) repeat.order = held.order;
    held = std::move(repeat);
  }
  held.count = count;
  held.ranks = std::move(ranks);
  held.progress_after = 0;
  held.recovery_after = false;
}

}  // namespace

std::string EventLog::add(Event draft, bool in_worker) {
  const bool is_error = draft.form == Form::raised || draft.form == Form::logged;
  const Verdict verdict = classify_message(draft.message, {is_error, in_worker}, catalog_);
  const SearchText text(draft.message);
  draft.family = verdict.family != nullptr ? verdict.family : &catalog_.family("other");
  draft.weight = verdict.weight;
  draft.status = verdict.status;
  if (verdict.family == nullptr && matches_any(catalog_.noise.wrapper, text)) {
    draft.weight = Weight::wrapper;
  } else if (verdict.family == nullptr && draft.form == Form::mentioned) {
    return "";
  } else if (verdict.family == nullptr && matches_any(catalog_.noise.peer, text)) {
    draft.weight = Weight::peer;
  }
  if (draft.form == Form::warned && !can_warn(verdict)) return "";
  if (draft.form == Form::raised && draft.weight <= Weight::weak) draft.weight = Weight::error;
  if (draft.weight == Weight::warning) draft.form = Form::warned;
  if (!draft.rank) draft.rank = parse_stated_rank(draft.message);
  if (draft.rank) draft.ranks.insert(*draft.rank);
  draft.order = ++added_;
  draft.file = file_;

  std::string signature = draft.signature = signature_of(draft, verdict.span);
  if (Event* held = find(signature)) {
    fold(*held, std::move(draft));
  } else {
    if (events_.size() >= max_events) make_room();
    events_.emplace(signature, std::move(draft));
  }
  return signature;
}

Event* EventLog::find(const std::string& signature) {
  const auto found = events_.find(signature);
  return found == events_.end() ? nullptr : &found->second;
}

// Drops the event that is least likely to be the root.
void EventLog::make_room() {
  events_.erase(std::ranges::max_element(events_, {}, [](const auto& entry) {
    return std::pair(standing_of(entry.second), entry.second.order);
  }));
}

std::vector<Event> EventLog::take() {
  std::vector<Event> events;
  events.reserve(events_.size());
  for (auto& entry : events_) events.push_back(std::move(entry.second));
  events_.clear();
  std::ranges::sort(events, {}, &Event::order);
  return events;
}

}  // namespace cera
