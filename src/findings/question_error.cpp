#include "findings/question_error.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "diagnose/diagnosis.hpp"

namespace cera {
namespace {

std::optional<Event> main_event(Diagnosis diagnosis) {
  if (diagnosis.root) return std::move(diagnosis.root);
  std::erase_if(diagnosis.others, [](const OtherEvent& other) {
    return other.event.type.ends_with("KeyboardInterrupt") ||
           (other.event.weight == Weight::weak && other.role == EventRole::survived);
  });
  if (diagnosis.others.empty()) return std::nullopt;
  return std::ranges::min(diagnosis.others, {},
                          [](const OtherEvent& other) {
                            return std::pair(!other.event.is_specific(), standing_of(other.event));
                          })
      .event;
}

std::optional<Event> weigh_title(std::optional<Event> named, const Diagnosis& body) {
  std::optional<Event> shown = main_event(body);
  if (!named || !shown) return shown ? shown : named;
  if (!named->is_specific() || named->family == shown->family || standing_of(*named) >= Standing::wrapper)
    return shown;
  // The title says which of several errors the question is about, unless that one is a mere consequence.
  const auto same = std::ranges::find(body.others, named->family,
                                      [](const OtherEvent& other) { return other.event.family; });
  if (same != body.others.end()) return same->role == EventRole::consequence ? shown : same->event;
  return shown->is_specific() && standing_of(*shown) == Standing::error ? shown : named;
}

bool is_printed(const Event& event) { return event.form != Form::mentioned && event.form != Form::warned; }

}  // namespace

QuestionError question_error(std::string_view title, const std::vector<Block>& blocks,
                             const Catalog& catalog) {
  // Markdown breaks a log that was pasted bare into blocks, so they are read as one text.
  std::string text;
  for (const Block& block : blocks) {
    if (block.kind != BlockKind::borrowed) text += block.text + "\n\n";
  }
  const Diagnosis body = diagnose(text, catalog);
  return {weigh_title(main_event(diagnose(title, catalog)), body),
          (body.root && is_printed(*body.root)) ||
              std::ranges::any_of(body.others, is_printed, &OtherEvent::event)};
}

}  // namespace cera
