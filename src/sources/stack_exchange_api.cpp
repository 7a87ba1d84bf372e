#include "sources/stack_exchange_api.hpp"

#include "base/error.hpp"
#include "base/url.hpp"
#include "sources/json_fields.hpp"
#include "thread/entities.hpp"
#include "thread/thread_json.hpp"

namespace cera {
namespace {

Post read_post(const JsonObject& json, PostKind kind) {
  const Json owner = json["owner"];
  const auto user = owner["user_id"].integer();
  Post post{.id = required_integer(json, kind == PostKind::opening ? "question_id" : "answer_id"),
            .kind = kind,
            .author = user ? std::to_string(*user) : unescape_html(owner["display_name"].text()),
            .role = owner["user_type"].string() == "moderator" ? Role::maintainer : Role::user,
            .created_at = required_time(json, "creation_date"),
            .updated_at = time_of(json["last_edit_date"]),
            .body = optional_text(json["body"]),
            .licence = json["content_license"].text()};
  if (const std::int64_t score = json["score"].integer().value_or(0); score != 0)
    post.reactions["score"] = score;
  if (const auto markdown = json["body_markdown"].string()) {
    if (!post.body) post.markup = Markup::markdown;
    (post.body ? post.raw : post.body) = unescape_html(*markdown);
  }
  return post;
}

Source source_of(const JsonObject& json) {
  const auto link = parse_url((json.has("link") ? json["link"] : json["owner"]["link"]).text());
  return {link ? link->host : "", SourceKind::stack_exchange};
}

}  // namespace

bool is_stack_exchange_item(Json json) { return json.has("question_id"); }

void read_stack_exchange_item(Json item, const Emit& emit) {
  const JsonObject json(item);
  const std::int64_t id = required_integer(json, "question_id");
  if (json.has("answer_id")) return emit(LoosePost{source_of(json), id, read_post(json, PostKind::reply)});

  Thread thread{.source = source_of(json),
                .id = id,
                .url = "/questions/" + std::to_string(id),
                .title = unescape_html(json["title"].text()),
                .labels = labels_from_json(json["tags"]),
                .created_at = required_time(json, "creation_date"),
                .active_at = time_of(json["last_activity_date"]),
                .views = json["view_count"].integer(),
                .likes = json["score"].integer(),
                .accepted_post_id = json["accepted_answer_id"].integer(),
                .closed_at = time_of(json["closed_date"]),
                .close_reason = json["closed_reason"].text(),
                .posts = {read_post(json, PostKind::opening)}};
  if (!thread.source.name.empty()) {
    thread.url =
        parse_url(json["link"].text()) ? json["link"].text() : "https://" + thread.source.name + thread.url;
  }
  for (const Json answer : json["answers"].items()) {
    try {
      thread.posts.push_back(read_post(JsonObject(answer), PostKind::reply));
      if (!thread.accepted_post_id && answer["is_accepted"].is_true())
        thread.accepted_post_id = thread.posts.back().id;
    } catch (const Error& error) {
      emit(Problem{.cause = "an answer to question " + std::to_string(id) + ": " + error.what()});
    }
  }
  thread.accepted = thread.accepted_post_id.has_value();
  thread.closed = thread.closed_at.has_value();
  if (const auto answers = json["answer_count"].integer()) thread.stated_posts = *answers + 1;
  thread.lists_all_posts = json["answers"].is_array() && std::ssize(thread.posts) == thread.stated_posts;
  sort_posts(thread);
  emit(std::move(thread));
}

}  // namespace cera
