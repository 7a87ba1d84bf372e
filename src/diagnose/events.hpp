#pragma once

#include <unordered_map>

#include "diagnose/event.hpp"

namespace cera {

// The errors of one log, folded by signature and bounded in number.
class EventLog {
 public:
  explicit EventLog(const Catalog& catalog) : catalog_(catalog) {}

  // Classifies the draft's message, and returns the signature under which it is kept; empty if it is no
  // error.
  std::string add(Event draft, bool in_worker);
  void set_file(std::string name) { file_ = std::move(name); }
  // Null if it is not kept.
  Event* find(const std::string& signature);
  // In order of first appearance.
  std::vector<Event> take();

 private:
  void make_room();

  const Catalog& catalog_;
  std::unordered_map<std::string, Event> events_;
  std::size_t added_ = 0;
  std::string file_;
};

}  // namespace cera
