#include "diagnose/process_reader.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace cera {
namespace {

constexpr std::size_t max_message_characters = 1500;
constexpr std::size_t max_message_lines = 8;
constexpr std::size_t max_traceback_lines = 40;
constexpr std::size_t max_lines_between_frames = 30;
constexpr std::size_t max_recent = 16;
// A line this long that stops in mid-sentence was probably wrapped.
constexpr std::size_t wrapped_width = 70;

bool is_indented(std::string_view text) { return text.starts_with("  ") || text.starts_with('\t'); }

}  // namespace

bool ProcessReader::read(const CleanLine& line, std::size_t number, bool may_hold_wording) {
  if (open_ && continues_message(line)) {
    if (!trim(line.text).empty()) open_->message += "\n" + shorten(line.text, max_message_characters);
    return true;
  }
  // "ImportError: Traceback ..." holds the real error inside it.
  if (open_ && open_->message.ends_with(':') && parse_traceback_header(line.text)) open_.reset();
  close_message();
  if (trim(line.text).empty()) return false;
  if (read_traceback(line, number) || read_message(line, number, may_hold_wording)) return true;
  watch_progress(line.text);
  return false;
}

bool ProcessReader::continues_message(const CleanLine& line) const {
  const std::string_view message = open_->message;
  const std::string_view text = trim(line.text);
  const std::string_view last = message.substr(message.rfind('\n') + 1);
  if (text.empty()) return last == open_->type + ":";
  if (std::cmp_greater_equal(std::ranges::count(message, '\n') + 1, max_message_lines) ||
      parse_traceback_header(text) || parse_frame(line.text) || parse_link(text) != Link::none ||
      text.starts_with("frame #") || text.find_first_not_of("=-*`") == std::string_view::npos) {
    return false;
  }
  if (matches_any(catalog_.noise.notice, SearchText(text))) return false;
  if (open_->form != Form::raised)
    return last.ends_with(':') && !line.is_stamped && !parse_exception(text, false);
  if (last.ends_with(':') || last.ends_with("found.") || text == "Last error:" || text.starts_with("nccl") ||
      text.starts_with("Explanation: "))
    return true;
  if (parse_exception(line.text, false) || is_logged_error(text) || is_progress(text) ||
      contains(text, "thread: ["))
    return false;
  if (is_indented(line.text)) return !is_source_code(line.text) || text.starts_with('"');
  return !line.is_stamped && last.size() >= wrapped_width &&
         !contains(".!?)]'\"", last.substr(last.size() - 1)) &&
         (!is_upper(text[0]) ||
          (text.size() > 1 && (text[1] == 'i' || is_upper(text[1])) && is_digit(last.back())));
}

bool ProcessReader::read_traceback(const CleanLine& line, std::size_t number) {
  const std::string_view text = line.text;
  if (const Link link = parse_link(text); link != Link::none) {
    link_ = link;
    traceback_.reset();
    return true;
  }
  if (auto type = parse_traceback_header(text)) {
    // Ranks without a prefix print their headers together, and IPython's repeats the class.
    traceback_ = Traceback{.type = std::move(*type), .line = number, .rank = line.rank, .has_header = true};
  } else if (auto frame = parse_frame(text)) {
    if (!traceback_) traceback_ = Traceback{.line = number, .rank = line.rank};
    traceback_->last_frame_is_own = !is_library_path(frame->file);
    if (traceback_->last_frame_is_own) traceback_->own_frame = std::move(frame);
    traceback_->expects_code = true;
    traceback_->lines_since_frame = 0;
  } else if (!traceback_) {
    return false;
  } else if (is_listing(text)) {
    if (const auto pointed = parse_pointed_line(text); pointed && traceback_->last_frame_is_own) {
      traceback_->own_frame->line = pointed->line;
      traceback_->own_frame->code = pointed->code;
    }
    traceback_->expects_code = false;
  } else {
    const bool is_code = std::exchange(traceback_->expects_code, false);
    if (++traceback_->lines_since_frame > max_lines_between_frames) abandon_traceback();
    const bool starts_line = !is_indented(text) && traceback_ && traceback_->lines_since_frame <= 3;
    if (auto raised = parse_exception(text, starts_line && (!is_code || contains(text, ": ")));
        raised && !(is_code && is_source_code(text))) {
      open_exception(line, number, std::move(*raised));
      return true;
    }
    if (!traceback_ || !(is_code || is_indented(text)) || contains(text, "thread: [")) return false;
    if (is_code && traceback_->last_frame_is_own)
      traceback_->own_frame->code = shorten(trim(text), wrapped_width * 3);
  }
  traceback_->text.push_back(shorten(text, wrapped_width * 4));
  if (traceback_->text.size() > max_traceback_lines) traceback_->text.pop_front();
  return true;
}

void ProcessReader::open_exception(const CleanLine& line, std::size_t number, Raised raised) {
  open_ = Event{.type = std::move(raised.type),
                .message = shorten(raised.text, max_message_characters),
                .line = number,
                .rank = line.rank};
  if (traceback_) {
    open_->frame = traceback_->own_frame;
    open_->traceback.assign(traceback_->text.begin(), traceback_->text.end());
  } else if (line.level == Level::warning || line.level == Level::info || is_python_warning(line.text)) {
    open_->form = Form::warned;
  } else if (raised.is_embedded && line.level == Level::error) {
    open_->recovery_after = is_recovery(line.text);
  }
  if (!open_->frame) open_->frame = outer_frame_;
  open_->link = std::exchange(link_, Link::none);
  if (open_->link != Link::none) open_->earlier = last_raised_;
  // Python 2 says so at the end of the line.
  open_->in_teardown = std::exchange(in_teardown_, false) || line.text.ends_with("> ignored");
  traceback_.reset();
}

bool ProcessReader::read_message(const CleanLine& line, std::size_t number, bool may_hold_wording) {
  const std::string_view text = trim(line.text);
  if (contains(text, "NCCL INFO")) return false;
  const SearchText searched(text);
  if (may_hold_wording && matches_any(catalog_.noise.teardown, searched)) return in_teardown_ = true;
  if (auto raised = parse_exception(line.text, false);
      raised && !(raised->is_embedded && matches_any(catalog_.noise.notice, searched))) {
    open_exception(line, number, std::move(*raised));
    return true;
  }
  const bool is_logged = line.level == Level::error || is_logged_error(text) || contains(text, "NCCL WARN");
  const auto thrown = parse_termination(text);
  if (!is_logged && !may_hold_wording && !thrown) return false;
  if (line.level == Level::info || is_source_code(line.text) || matches_any(catalog_.noise.notice, searched))
    return false;

  Event event{.form = is_logged || thrown ? Form::logged : Form::mentioned,
              .message = shorten(text, max_message_characters),
              .line = number,
              .rank = line.rank};
  // TensorFlow logs a failed operation as a warning.
  if ((line.level == Level::warning || is_python_warning(text)) && !contains(text, "OP_REQUIRES failed"))
    event.form = Form::warned;
  // A long line of prose or of a flattened log may hold its wording far from its start.
  if (text.size() > max_message_characters) {
    const Verdict verdict = classify(searched, {}, catalog_);
    if (verdict.span.end > max_message_characters / 2)
      event.message = shorten(to_valid_utf8(text.substr(verdict.span.start)), max_message_characters);
  }
  open_ = std::move(event);
  return true;
}

void ProcessReader::close_message() {
  if (!open_) return;
  Event event = *std::exchange(open_, std::nullopt);
  const bool is_raised = event.form == Form::raised;
  const bool opens_worker = is_raised && contains(event.message, "in DataLoader worker");
  const std::string message = event.message;
  const std::string signature = events_.add(std::move(event), is_raised && in_worker_);
  const Event* kept = events_.find(signature);
  if (kept == nullptr) return watch_progress(message);
  if (is_raised) {
    last_raised_ = signature;
    in_worker_ = opens_worker;
    outer_frame_ = kept->weight == Weight::wrapper && !kept->is_specific() ? kept->frame : std::nullopt;
  }
  if (std::ranges::count(recent_, signature) == 0) recent_.push_back(signature);
  if (recent_.size() > max_recent) recent_.erase(recent_.begin());
}

void ProcessReader::abandon_traceback() {
  const std::optional<Traceback> cut = std::exchange(traceback_, std::nullopt);
  if (!cut || !cut->has_header) return;
  events_.add({.form = Form::cut_off,
               .type = cut->type,
               .message = cut->type,
               .line = cut->line,
               .rank = cut->rank,
               .frame = cut->own_frame,
               .in_teardown = std::exchange(in_teardown_, false)},
              false);
}

void ProcessReader::watch_progress(std::string_view text) {
  if (recent_.empty()) return;
  const bool progresses = is_progress(text);
  const bool recovers = is_recovery(text);
  if (!progresses && !recovers) return;
  for (const std::string& signature : recent_) {
    Event* event = events_.find(signature);
    if (event == nullptr) continue;
    event->progress_after += progresses;
    event->recovery_after |= recovers;
  }
}

void ProcessReader::finish() {
  close_message();
  abandon_traceback();
}

}  // namespace cera
