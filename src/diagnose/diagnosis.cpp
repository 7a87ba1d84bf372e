#include "diagnose/diagnosis.hpp"

#include "diagnose/lines.hpp"
#include "diagnose/triggers.hpp"

namespace cera {
namespace {

constexpr std::size_t lines_after_an_error = 60;
// Where a job prints its prompt, its host and its settings.
constexpr std::size_t opening_lines = 500;
constexpr std::size_t max_processes = 1024;

}  // namespace

void LogReader::begin_file(const std::string& name) {
  end_passage();
  events_.set_file(name);
  ++files_;
}

void LogReader::read_line(std::string_view raw, std::size_t number) {
  lines_ = std::max(lines_, number);
  const Triggers::Hits hits = catalog_.triggers->match(raw);
  if (names_ && (attention_ > 0 || hits.any() || number <= opening_lines)) learn_names(raw, *names_);
  if (attention_ == 0 && !hits.any()) return;
  bool is_notable = false;
  for (const CleanLine& line : clean_line(raw)) {
    if (hits.environment) read_environment(line.text, environment_);
    if (processes_.size() >= max_processes) end_passage();
    ProcessReader& process = processes_.try_emplace(line.process, catalog_, events_).first->second;
    is_notable |= process.read(line, number, hits.wording);
  }
  if (is_notable) {
    attention_ = lines_after_an_error;
  } else if (attention_ > 0) {
    --attention_;
  }
}

void LogReader::end_passage() {
  for (auto& entry : processes_) entry.second.finish();
  processes_.clear();
}

Diagnosis LogReader::finish() {
  end_passage();
  std::vector<Event> events = events_.take();
  if (files_ <= 1) {
    for (Event& event : events) event.file.clear();
  }
  return {choose_root(std::move(events)), std::move(environment_), lines_, names_.value_or(KnownNames{})};
}

Diagnosis diagnose(std::string_view log, const Catalog& catalog) {
  LogReader reader(catalog);
  LineSplitter lines([&](std::string_view line, std::size_t number) { reader.read_line(line, number); });
  lines.add(log);
  lines.finish();
  return reader.finish();
}

}  // namespace cera
