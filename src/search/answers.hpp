#pragma once

#include <map>
#include <unordered_map>

#include "search/fixes.hpp"
#include "search/likeness.hpp"

namespace cera {

// The confirmed fixes of a table, by what a question may have in common with them. It points into the table.
class Answers {
 public:
  explicit Answers(const Table& table);

  // Null if no thread answers it.
  std::pair<const ThreadRow*, Match> best_for(const ThreadRow& row) const;

 private:
  struct Answer {
    const ThreadRow* row = nullptr;
    WordBag words;
  };

  void index_errors(std::vector<const ThreadRow*> rows);
  void index_titles(const std::vector<const ThreadRow*>& rows);
  WordBag rarest_of(WordBag words) const;
  const ThreadRow* with_same_error(const ThreadRow& row) const;
  const ThreadRow* with_same_title(const ThreadRow& row) const;

  // By source and signature: one for each message, the surest first.
  std::map<std::pair<std::int64_t, std::string_view>, std::vector<Answer>> by_error_;
  // By signature: the surest fix that is not a change to its own project.
  std::unordered_map<std::string_view, const ThreadRow*> for_any_project_;
  std::vector<Answer> titles_;
  std::unordered_map<std::uint64_t, std::size_t> titles_with_word_;
  // Indices of `titles_`, by source and rare word.
  std::map<std::pair<std::int64_t, std::uint64_t>, std::vector<std::size_t>> by_word_;
};

}  // namespace cera
