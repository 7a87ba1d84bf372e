#pragma once

#include <string>
#include <vector>

#include "sources/record.hpp"

namespace cera {

Time at(const std::string& iso_time);

// A topic of forum.example, asked by "asker" on 1 March 2024 at 10:00 and answered by "helper" at 12:00.
// `fields` are further members of the topic, each with a comma after it.
std::string topic_json(int id, const std::string& fields = "");
// An open issue of lab/trainer, and a comment on one.
std::string issue_json(int number, const std::string& fields = "");
std::string comment_json(int number, int id);

Post make_post(std::int64_t id, const std::string& author, const std::string& time,
               const std::string& body = "<p>text</p>");
// The first post is its opening.
Thread make_thread(std::int64_t id, std::vector<Post> posts);

struct Reading {
  std::vector<Thread> threads;
  std::vector<LoosePost> posts;
  std::vector<Category> categories;
  std::vector<Problem> problems;
  std::vector<std::string> left_out;
};

Reading read_paths(const std::vector<std::string>& paths, const std::string& site = "");
// As the file "input.txt".
Reading read_text(const std::string& text, const std::string& site = "");

}  // namespace cera
