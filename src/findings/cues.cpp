#include "findings/cues.hpp"

#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "findings/tokens.hpp"

namespace cera {

namespace embedded {
std::string_view cue_text();
}

Cues& Cues::operator|=(const Cues& other) {
  found |= other.found;
  stated |= other.stated;
  denied |= other.denied;
  return *this;
}

Lexicon::Lexicon(std::string_view text)
    : words_(2 * WordSet().size()), phrases_from_(WordSet().size()), followers_(WordSet().size()) {
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty() || line.starts_with("# ")) continue;
    if (line.starts_with('[')) {
      names_.emplace_back(line.substr(1, line.size() - 2));
    } else if (const std::size_t sign = line.find(" = "); sign != std::string_view::npos) {
      classes_[line.substr(0, sign)] = read_choices(line.substr(sign + 3));
    } else {
      add_phrase(line);
    }
  }
  if (names_.size() > CueSet().size()) throw Error("there are too many cues");
  denials_ = read_choices("$not");
  doubts_ = read_choices("$if");
  pauses_ = read_choices(",|but|and|so|however");
  classes_.clear();
}

Lexicon::WordSet Lexicon::read_choices(std::string_view text) {
  WordSet set;
  const auto add = [&](std::string_view stem, std::string_view ending) {
    const std::uint64_t hash = hash_text(std::string(stem).append(ending));
    auto& [known, word] = words_[place_of(hash)];
    known = hash;
    if (word == 0) word = ++word_count_;
    if (word >= set.size()) throw Error("the cues have too many words");
    set.set(word);
  };
  for (const std::string_view choice : split(text, '|')) {
    if (choice.starts_with('$')) {
      if (!classes_.contains(choice)) throw Error("the cues have no class " + std::string(choice));
      set |= classes_[choice];
      continue;
    }
    const std::vector<std::string_view> parts = split(choice, '/');
    if (parts.size() == 1) add(choice, "");
    for (std::size_t part = 1; part < parts.size(); ++part) add(parts[0], parts[part]);
  }
  return set;
}

void Lexicon::add_phrase(std::string_view line) {
  Phrase phrase{names_.size() - 1};
  for (const std::string_view part : split(line, ' ')) {
    const bool is_optional = part.ends_with('?');
    phrase.slots.push_back(part == "*"
                               ? Slot{.is_optional = true, .is_gap = true}
                               : Slot{read_choices(part.substr(0, part.size() - is_optional)), is_optional});
  }
  if (names_.empty() || phrase.slots.front().is_optional)
    throw Error("a phrase needs a cue above it and a word at its start: " + std::string(line));
  for (const Slot& slot : phrase.slots | std::views::drop(1)) {
    phrase.second |= slot.words;
    if (slot.is_gap || !slot.is_optional) break;
  }
  const auto settles =
      std::ranges::find_if(phrase.slots.begin() + 1, phrase.slots.end(),
                           [](const Slot& slot) { return slot.is_gap || !slot.is_optional; });
  if (settles == phrase.slots.end() || settles->is_gap) phrase.second.set();
  for (std::size_t word = 1; word <= word_count_; ++word) {
    if (!phrase.slots.front().words[word]) continue;
    phrases_from_[word].push_back(phrases_.size());
    followers_[word] |= phrase.second;
  }
  phrases_.push_back(std::move(phrase));
}

CueSet Lexicon::cues(std::initializer_list<std::string_view> names) const {
  CueSet set;
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end()) throw Error("there is no cue " + std::string(name));
    set.set(found - names_.begin());
  }
  return set;
}

std::size_t Lexicon::place_of(std::uint64_t hash) const {
  constexpr std::size_t places = 2 * WordSet().size();
  std::size_t place = hash % places;
  while (words_[place].second != 0 && words_[place].first != hash) place = (place + 1) % places;
  return place;
}

Lexicon::Word Lexicon::word_of(std::string_view text) const {
  return words_[place_of(hash_text(text))].second;
}

std::size_t Lexicon::match(const Phrase& phrase, std::size_t slot, const Words& words, std::size_t at) const {
  if (slot == phrase.slots.size()) return at;
  const Slot& own = phrase.slots[slot];
  if (own.is_gap) {
    std::size_t reach = at;
    for (; phrase.slots.size() > slot && phrase.slots[slot].is_gap; ++slot) reach += 4;
    for (; at <= std::min(reach, words.size()); ++at) {
      if (const std::size_t end = match(phrase, slot, words, at)) return end;
    }
    return 0;
  }
  if (at < words.size() && own.words[words[at]]) {
    if (const std::size_t end = match(phrase, slot + 1, words, at + 1)) return end;
  }
  return own.is_optional ? match(phrase, slot + 1, words, at) : 0;
}

// The mood is that of the clause in which the phrase ends.
void Lexicon::note(const Phrase& phrase, const Words& words, std::size_t first, std::size_t end,
                   bool is_question, Cues& cues) const {
  constexpr std::size_t reach = 5;
  bool is_denied = false;
  bool is_doubted = is_question;
  for (std::size_t at = end - 1; at > 0 && at + reach > first; --at) {
    if (pauses_[words[at - 1]]) break;
    is_denied |= denials_[words[at - 1]];
    is_doubted |= doubts_[words[at - 1]] && at <= first;
  }
  cues.found.set(phrase.cue);
  if (is_denied) cues.denied.set(phrase.cue);
  if (!is_denied && !is_doubted) cues.stated.set(phrase.cue);
}

Cues Lexicon::read(std::string_view sentence, bool leads_to_code) const {
  thread_local Words buffer;
  Words& words = buffer;
  words.assign(1, word_of("#start"));
  for_each_token(sentence, [&](std::string_view token) { words.push_back(word_of(token)); });
  words.push_back(word_of(leads_to_code ? "#code" : "#end"));
  const bool is_question = sentence.ends_with('?') || contains_any(sentence, {"？", "吗", "么", "呢"});
  Cues cues;
  for (std::size_t first = 0; first < words.size(); ++first) {
    const Word next = first + 1 < words.size() ? words[first + 1] : 0;
    if (!followers_[words[first]][next]) continue;
    for (const std::size_t index : phrases_from_[words[first]]) {
      const Phrase& phrase = phrases_[index];
      if (!phrase.second[next] || cues.stated[phrase.cue]) continue;
      if (const std::size_t end = match(phrase, 1, words, first + 1))
        note(phrase, words, first, end, is_question, cues);
    }
  }
  return cues;
}

const Lexicon& builtin_lexicon() {
  static const Lexicon lexicon(embedded::cue_text());
  return lexicon;
}

}  // namespace cera
