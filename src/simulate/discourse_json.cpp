#include "simulate/discourse_json.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace cera {

using Output = nlohmann::ordered_json;

std::string to_discourse_topic(const Thread& thread) {
  Output posts = Output::array();
  Output stream = Output::array();
  for (const Post& post : thread.posts) {
    stream.push_back(post.id);
    posts.push_back(
        {{"id", post.id},
         {"username", post.author},
         {"avatar_template", "/user_avatar/" + thread.source.name + "/" + post.author + "/{size}/1_2.png"},
         {"created_at", format_time(post.created_at)},
         {"cooked", post.body.value_or("")},
         {"post_number", post.number.value_or(0)},
         {"post_type", 1},
         {"topic_id", thread.id},
         {"staff", post.role == Role::maintainer}});
  }
  Output topic{{"post_stream", {{"posts", posts}, {"stream", stream}}},
               {"id", thread.id},
               {"title", thread.title},
               {"posts_count", thread.posts.size()},
               {"created_at", format_time(thread.created_at)},
               {"last_posted_at", format_time(last_activity(thread))},
               {"views", thread.views.value_or(0)},
               {"like_count", thread.likes.value_or(0)},
               {"archetype", "regular"},
               {"category_id", parse_integer(thread.category).value_or(1)}};
  if (thread.accepted_post_number) {
    topic["accepted_answer"] = {{"post_number", *thread.accepted_post_number},
                                {"username", thread.accepted_author}};
  }
  return topic.dump();
}

std::string to_discourse_categories(const std::vector<Category>& categories) {
  Output list = Output::array();
  for (const Category& category : categories) {
    list.push_back({{"id", parse_integer(category.id).value_or(1)}, {"name", category.name}});
  }
  return Output{{"category_list", {{"categories", list}}}}.dump();
}

}  // namespace cera
