#include "diagnose/diagnosis.hpp"

#include <atomic>

#include "base/parallel.hpp"
#include "diagnose/lines.hpp"
#include "diagnose/quiet_lines.hpp"
#include "diagnose/triggers.hpp"

namespace cera {
namespace {

constexpr std::size_t lines_after_an_error = 60;
// Where a job prints its prompt, its host and its settings.
constexpr std::size_t opening_lines = 500;
constexpr std::size_t max_processes = 1024;

struct Stretch {
  std::string_view text;
  bool is_quiet = false;
};

// Each ends with a line's end, except perhaps the last.
std::vector<Stretch> stretches_of(std::string_view text) {
  constexpr std::size_t least_size = 4096;
  std::vector<Stretch> stretches;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n', least_size), text.size() - 1) + 1;
    stretches.push_back({text.substr(0, end)});
    text.remove_prefix(end);
  }
  return stretches;
}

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

void LogReader::read_text(Stream& input, unsigned jobs) {
  constexpr std::size_t batch_size = std::size_t{2} << 20U;
  constexpr std::size_t max_parts = 8;
  std::vector<QuietLines> sieves;
  LineSplitter lines([&](std::string_view line, std::size_t number) { read_line(line, number); });
  for (std::string_view batch; !(batch = input.peek(batch_size)).empty(); input.consume(batch.size())) {
    std::vector<Stretch> stretches = stretches_of(batch);
    const std::size_t parts = std::min<std::size_t>({jobs, max_parts, stretches.size() - 1});
    while (sieves.size() < parts) sieves.emplace_back(*catalog_.triggers);
    std::atomic<std::size_t> next = 0;
    parallel_for(parts, jobs, [&](std::size_t part) {
      for (std::size_t index = next++; index + 1 < stretches.size(); index = next++)
        stretches[index].is_quiet = sieves[part].are_quiet(stretches[index].text);
    });
    for (const auto& [text, is_quiet] : stretches) {
      const bool wants_names = names_ && lines.next_number() <= opening_lines;
      const bool can_skip = is_quiet && attention_ == 0 && !wants_names && lines.is_at_line_start();
      can_skip ? lines.skip(text) : lines.add(text);
    }
  }
  lines.finish();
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
