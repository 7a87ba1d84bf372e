#pragma once

#include <map>

#include "base/stream.hpp"
#include "diagnose/environment.hpp"
#include "diagnose/process_reader.hpp"
#include "diagnose/redact.hpp"
#include "diagnose/root.hpp"

namespace cera {

struct Diagnosis : Ranking {
  Environment environment;
  std::size_t lines = 0;
  // People and machines that are named near the errors, if they were asked for.
  KnownNames names;
};

// Reads a log line by line, in bounded memory.
class LogReader {
 public:
  explicit LogReader(const Catalog& catalog) : catalog_(catalog), events_(catalog) {}

  // For redacting later: a name in a message is often known for one only from another line.
  void collect_names() { names_.emplace(); }
  void begin_file(const std::string& name);
  void read_line(std::string_view raw, std::size_t number);
  // The same for every line of a long text, most of which `jobs` threads can rule out beforehand.
  void read_text(Stream& input, unsigned jobs);
  // The text that follows has nothing to do with the text before.
  void end_passage();
  Diagnosis finish();

 private:
  const Catalog& catalog_;
  EventLog events_;
  std::map<std::string, ProcessReader> processes_;
  Environment environment_;
  std::optional<KnownNames> names_;
  std::size_t files_ = 0;
  std::size_t lines_ = 0;
  // How many more lines to read closely, whatever they hold.
  std::size_t attention_ = 0;
};

Diagnosis diagnose(std::string_view log, const Catalog& catalog);

}  // namespace cera
