#pragma once

#include "store/sqlite.hpp"

// What a store holds, source by source, and what could not be read on the way in.

namespace cera {

struct Holding {
  Source source;
  std::int64_t threads = 0;
  std::int64_t posts = 0;
  std::int64_t sampled = 0;
  std::int64_t solved_only = 0;
  std::optional<Time> first_asked_at;
  std::optional<Time> last_asked_at;
  std::optional<Time> fetched_at;
};

std::vector<Holding> list_holdings(Database& store);
// Overwrites its text, too.
void forget_source(Database& store, const Source& source);

struct InputNote {
  std::string kind;
  std::string file;
  std::string position;
  std::string cause;
  std::int64_t count = 1;

  auto operator<=>(const InputNote&) const = default;
};

// They replace those of an earlier import of the same `inputs`, and are forgotten with `source`.
void save_input_notes(Database& store, const std::string& inputs, const Source& source,
                      std::vector<InputNote> notes);
std::vector<InputNote> load_input_notes(Database& store);

}  // namespace cera
