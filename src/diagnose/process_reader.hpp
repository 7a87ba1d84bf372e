#pragma once

#include <deque>

#include "diagnose/clean.hpp"
#include "diagnose/events.hpp"

namespace cera {

// Follows the lines of one process, and turns its tracebacks and messages into events.
class ProcessReader {
 public:
  ProcessReader(const Catalog& catalog, EventLog& events) : catalog_(catalog), events_(events) {}

  // Returns whether the line was part of a traceback or an error. `may_hold_wording` is false when it surely
  // does not.
  bool read(const CleanLine& line, std::size_t number, bool may_hold_wording);
  // Ends whatever is open.
  void finish();

 private:
  struct Traceback {
    // From an IPython header.
    std::string type;
    std::size_t line = 0;
    std::optional<int> rank;
    std::optional<Frame> own_frame;
    bool expects_code = false;
    bool last_frame_is_own = false;
    // Only a header shows that an exception is due. Warnings print frames too.
    bool has_header = false;
    std::size_t lines_since_frame = 0;
    std::deque<std::string> text;
  };

  bool read_traceback(const CleanLine& line, std::size_t number);
  bool read_message(const CleanLine& line, std::size_t number, bool may_hold_wording);
  void open_exception(const CleanLine& line, std::size_t number, Raised raised);
  bool continues_message(const CleanLine& line) const;
  void close_message();
  void abandon_traceback();
  void watch_progress(std::string_view text);

  const Catalog& catalog_;
  EventLog& events_;
  std::optional<Traceback> traceback_;
  std::optional<Event> open_;
  // An error that may yet prove to be survived, with those just before it.
  std::vector<std::string> recent_;
  std::string last_raised_;
  Link link_ = Link::none;
  // The frame of a wrapper, for the error inside it.
  std::optional<Frame> outer_frame_;
  bool in_worker_ = false;
  bool in_teardown_ = false;
};

}  // namespace cera
