#include "sources/stack_exchange_dump.hpp"

#include <expat.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/handle.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "sources/json_records.hpp"

namespace cera {
namespace {

constexpr std::string_view row_start = "<row";
constexpr std::int64_t question_type = 1;
constexpr std::int64_t answer_type = 2;

struct Row {
  std::map<std::string, std::string, std::less<>> attributes;

  bool has(std::string_view name) const { return attributes.contains(name); }
  std::string text(std::string_view name) const { return has(name) ? attributes.find(name)->second : ""; }
  std::optional<std::int64_t> integer(std::string_view name) const { return parse_integer(text(name)); }
  std::optional<Time> time(std::string_view name) const { return parse_iso_time(text(name)); }

  template <class T>
  T required(std::string_view name, std::optional<T> value) const {
    if (value) return *value;
    throw Error(std::string(name) +
                (has(name) ? " cannot be read: " + in_quotes(text(name)) : " is missing"));
  }
};

Row parse_row(XML_Parser parser, std::string_view xml) {
  // Real dumps hold references to control characters, which XML 1.0 forbids.
  static const RE2 forbidden("&#(?:x0*(?:[0-8BCEFbcef]|1[0-9A-Fa-f])|0*(?:[0-8]|1[124-9]|2[0-9]|3[01]));");
  std::string text = to_valid_utf8(
      xml.substr(0, xml.rfind("/>") == std::string_view::npos ? xml.size() : xml.rfind("/>") + 2));
  RE2::GlobalReplace(&text, forbidden, " ");

  Row row;
  XML_ParserReset(parser, "UTF-8");
  XML_SetUserData(parser, &row);
  XML_SetStartElementHandler(parser, [](void* target, const XML_Char* /*name*/, const XML_Char** pairs) {
    for (; *pairs != nullptr; pairs += 2) static_cast<Row*>(target)->attributes.emplace(pairs[0], pairs[1]);
  });
  if (XML_Parse(parser, text.data(), static_cast<int>(text.size()), 0) != XML_STATUS_OK) {
    throw Error(std::string("not valid XML: ") + XML_ErrorString(XML_GetErrorCode(parser)));
  }
  if (row.attributes.empty()) throw Error("the row is incomplete");
  return row;
}

// "<a><b>" in older dumps, "|a|b|" in newer ones.
Labels parse_tags(const std::string& tags) {
  const std::string barred = replace_all(replace_all(tags, "<", "|"), ">", "|");
  Labels labels;
  for (const std::string_view tag : split(barred, '|')) {
    if (!tag.empty()) labels.emplace_back(tag);
  }
  return labels;
}

Post read_post(const Row& row, PostKind kind) {
  Post post{.id = row.required("Id", row.integer("Id")),
            .kind = kind,
            .author = row.text(row.has("OwnerUserId") ? "OwnerUserId" : "OwnerDisplayName"),
            .role = row.integer("OwnerUserId") == -1 ? Role::bot : Role::unstated,
            .created_at = row.required("CreationDate", row.time("CreationDate")),
            .updated_at = row.time("LastEditDate"),
            .licence = row.text("ContentLicense")};
  if (row.has("Body")) post.body = row.text("Body");
  if (const std::int64_t score = row.integer("Score").value_or(0); score != 0)
    post.reactions["score"] = score;
  return post;
}

Record read_row(const Row& row) {
  const Source source{.kind = SourceKind::stack_exchange};
  const std::int64_t type = row.required("PostTypeId", row.integer("PostTypeId"));
  if (type != question_type && type != answer_type) return LeftOut{"wiki page"};
  if (row.has("DeletionDate")) return LeftOut{"deleted post"};
  // Stack Exchange plants these two invented posts in every dump since July 2025.
  if (is_one_of(row.text("Id"), {"1000000001", "1000000010"})) return LeftOut{"placeholder post"};
  if (type == answer_type) {
    return LoosePost{source, row.required("ParentId", row.integer("ParentId")),
                     read_post(row, PostKind::reply)};
  }
  Post opening = read_post(row, PostKind::opening);
  Thread thread{.source = source,
                .id = opening.id,
                .url = "/questions/" + std::to_string(opening.id),
                .title = row.text("Title"),
                .labels = parse_tags(row.text("Tags")),
                .created_at = opening.created_at,
                .active_at = row.time("LastActivityDate"),
                .views = row.integer("ViewCount"),
                .likes = row.integer("Score"),
                .accepted = row.has("AcceptedAnswerId"),
                .accepted_post_id = row.integer("AcceptedAnswerId"),
                .closed = row.has("ClosedDate"),
                .closed_at = row.time("ClosedDate")};
  if (const auto answers = row.integer("AnswerCount")) thread.stated_posts = *answers + 1;
  thread.posts.push_back(std::move(opening));
  return thread;
}

// The text up to the next row. "<" is always escaped in an attribute, so the search cannot be misled.
std::string_view next_piece(Stream& input) {
  for (std::size_t from = 1;;) {
    const std::size_t size = input.buffered().size();
    const std::size_t end = input.buffered().find(row_start, from);
    if (end != std::string_view::npos || size > max_record_size || !input.more())
      return input.buffered().substr(0, end);
    from = std::max(size, row_start.size() + 1) - row_start.size();
  }
}

}  // namespace

bool is_stack_exchange_dump(Stream& input) {
  constexpr std::size_t head_size = 8192;
  const std::string_view head = trim(input.peek(head_size).substr(0, head_size));
  return head.starts_with('<') && contains(head, row_start) && contains(head, "PostTypeId=");
}

void read_stack_exchange_dump(Stream& input, const Emit& emit) {
  const Handle<XML_ParserStruct, XML_ParserFree> parser(XML_ParserCreate("UTF-8"));
  if (!parser) throw std::bad_alloc();
  std::size_t line = 1;
  bool is_open = false;
  for (std::string_view piece = next_piece(input); !piece.empty(); piece = next_piece(input)) {
    std::optional<Record> record;
    try {
      if (piece.size() > max_record_size)
        throw Error("a row is over the limit of " + std::to_string(max_record_size >> 20U) + " MB");
      if (piece.starts_with(row_start)) record = read_row(parse_row(parser.get(), piece));
    } catch (const Error& error) {
      record = Problem{.position = "line " + std::to_string(line), .cause = error.what()};
    }
    if (record) emit(std::move(*record));
    is_open = (is_open || contains(piece, "<posts")) && !contains(piece, "</posts>");
    line += std::ranges::count(piece, '\n');
    input.consume(piece.size());
  }
  if (is_open) {
    emit(Problem{ProblemKind::cut_short, "", "line " + std::to_string(line),
                 "cut short before </posts>; any later rows are lost"});
  }
}

}  // namespace cera
