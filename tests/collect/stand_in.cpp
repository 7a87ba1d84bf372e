#include "collect/stand_in.hpp"

#include <fmt/core.h>

#include <csignal>

#include "base/text.hpp"

namespace cera {
namespace {

constexpr std::size_t chunk_size = 20;
// An older forum, which ignores per_page.
constexpr std::int64_t topics_per_page = 30;

HttpReply json_reply(const Value& value) { return {200, value.dump()}; }

HttpReply not_found() { return {404, R"({"errors": ["not found"]})"}; }

bool is_solved(const Value& topic) {
  return topic.contains("accepted_answer") && topic["accepted_answer"].is_object();
}

template <class Item>
std::span<const Item> page_of(const std::vector<Item>& all, std::int64_t first, std::int64_t size) {
  first = std::min(first, std::ssize(all));
  return std::span(all).subspan(first, std::min(size, std::ssize(all) - first));
}

const std::string& text_at(const Value* item, const std::string& key) {
  return item->at(key).get_ref<const std::string&>();
}

std::vector<Value> exported(const TempFolder& folder) {
  const std::string lines = shell(folder, "cera export --format jsonl --db crawl.db").out;
  std::vector<Value> threads;
  for (const std::string_view line : split(trim(lines), '\n')) {
    if (line.empty()) continue;
    Value& thread = threads.emplace_back(Value::parse(line));
    for (const char* key : {"fetched_at", "category_name", "lists_all_posts"}) thread.erase(key);
  }
  return threads;
}

}  // namespace

std::function<HttpReply(const Request&)> StandIn::serving(
    const std::function<HttpReply(const Request&)>& answer, const HttpReply& rate_limit) {
  return [this, answer, rate_limit](const Request& request) {
    const std::lock_guard lock(mutex);
    ++requests;
    if (const auto reply = before ? before(request) : std::nullopt) return *reply;
    HttpReply reply = answer(request);
    if (trouble_every == 0 || requests % trouble_every != 0) return reply;
    reply.drops = true;
    const std::array troubles{rate_limit, HttpReply{502, "<html>Bad gateway</html>"}, reply,
                              HttpReply{200, "<!doctype html><p>Back soon"}};
    return troubles.at(requests / trouble_every % troubles.size());
  };
}

Forum::Forum()
    : server(serving([this](const Request& request) { return answer(request); },
                     {429, "Slow down", {{"Retry-After", "0"}}})) {}

void Forum::add(Value topic) {
  topic["bumped_at"] = topic["last_posted_at"].is_string() ? topic["last_posted_at"] : topic["created_at"];
  categories.try_emplace(topic["category_id"], 0);
  const std::int64_t id = topic["id"];
  topics[id] = std::move(topic);
}

void Forum::add_post(std::int64_t id, const std::string& time) {
  Value& topic = topics.at(id);
  Value& posts = topic["post_stream"]["posts"];
  const std::int64_t number = posts.back()["post_number"].get<std::int64_t>() + 1;
  posts.push_back({{"id", 1'000'000 + id * 1000 + number},
                   {"post_number", number},
                   {"post_type", 1},
                   {"username", "late"},
                   {"created_at", time},
                   {"cooked", "<p>More</p>"}});
  topic["post_stream"]["stream"].push_back(posts.back()["id"]);
  topic["posts_count"] = posts.size();
  topic["bumped_at"] = topic["last_posted_at"] = time;
}

std::string Forum::archive() const {
  std::string lines;
  for (const auto& entry : topics) lines += entry.second.dump() + "\n";
  return lines;
}

HttpReply Forum::list(const Request& request, std::int64_t category) const {
  std::vector<const Value*> rows;
  for (const auto& [id, topic] : topics) {
    const std::int64_t own = topic["category_id"];
    const bool is_child =
        categories.at(own) == category && request.value("no_subcategories") != "true" && !muted.contains(own);
    const bool is_listed =
        category == 0 ? !muted.contains(own) && !topic.contains("is_about") : own == category || is_child;
    if (is_listed && (request.value("solved") != "yes" || is_solved(topic))) rows.push_back(&topic);
  }
  const bool by_creation = request.value("order") == "created";
  const std::string key = by_creation ? "created_at" : "bumped_at";
  std::vector<std::pair<std::string, const Value*>> ordered;
  ordered.reserve(rows.size());
  for (const Value* row : rows)
    ordered.emplace_back(
        (!by_creation && row->value("pinned_globally", false) ? "1" : "0") + text_at(row, key), row);
  std::ranges::sort(ordered, std::greater{});
  if (request.value("ascending") == "true") std::ranges::reverse(ordered);

  Value list{{"per_page", topics_per_page}, {"topics", Value::array()}};
  for (const auto& [order, topic] :
       page_of(ordered, request.number("page", 0) * topics_per_page, topics_per_page)) {
    Value row{{"pinned", topic->value("pinned_globally", false)}, {"has_accepted_answer", is_solved(*topic)}};
    for (const char* field :
         {"id", "category_id", "created_at", "bumped_at", "last_posted_at", "posts_count"})
      row[field] = topic->at(field);
    list["topics"].push_back(row);
  }
  if (std::ssize(list["topics"]) == topics_per_page) list["more_topics_url"] = prefix + "/latest?page=next";
  return json_reply({{"topic_list", list}});
}

HttpReply Forum::answer(const Request& request) const {
  if (request.path == "/robots.txt") return {200, robots};
  if (!request.path.starts_with(prefix + "/")) return not_found();
  const std::string path = replace_all(request.path.substr(prefix.size()), ".json", "");
  const std::vector<std::string_view> parts = split(path, '/');
  if (path == "/latest") return list(request, 0);
  if (path.starts_with("/c/")) return list(request, *parse_integer(parts.back()));
  if (path == "/categories" || path == "/site") {
    Value listed = Value::array();
    for (const auto& [id, parent] : categories) {
      Value category{
          {"id", id}, {"name", fmt::format("Section {}", id)}, {"slug", fmt::format("section-{}", id)}};
      if (parent != 0) category["parent_category_id"] = parent;
      if (parent == 0 || path == "/site") listed.push_back(category);
    }
    return json_reply(path == "/site" ? Value{{"categories", listed}}
                                      : Value{{"category_list", {{"categories", listed}}}});
  }
  const auto found = path.starts_with("/t/") ? topics.find(*parse_integer(parts[2])) : topics.end();
  if (found == topics.end()) return not_found();
  Value topic = found->second;
  auto& posts = topic["post_stream"]["posts"].get_ref<Value::array_t&>();
  if (parts.back() != "posts") {
    posts.resize(std::min(posts.size(), chunk_size));
    if (topic["post_stream"].contains("isMegaTopic")) topic["post_stream"].erase("stream");
    return json_reply(topic);
  }
  const auto ids = request.query.equal_range("post_ids[]");
  std::erase_if(posts, [&](const Value& post) {
    if (request.query.contains("post_number")) return post["post_number"] <= request.number("post_number", 0);
    return std::none_of(ids.first, ids.second,
                        [&](const auto& asked) { return asked.second == post["id"].dump(); });
  });
  posts.resize(std::min(posts.size(), chunk_size));
  return json_reply({{"id", found->first}, {"post_stream", {{"posts", posts}}}});
}

Repository::Repository()
    : server(serving(
          [this](const Request& request) { return answer(request); },
          {403, R"({"message": "You have exceeded a secondary rate limit"})", {{"Retry-After", "0"}}})) {}

void Repository::add_comment(std::int64_t number, const std::string& time) {
  Value& issue = issues.at(number);
  const std::int64_t id = comments.empty() ? 1 : comments.rbegin()->first + 1;
  comments[id] = {{"id", id},       {"issue_url", issue["url"]}, {"user", {{"login", "late"}}},
                  {"body", "More"}, {"created_at", time},        {"updated_at", time}};
  issue["comments"] = issue["comments"].get<int>() + 1;
  issue["updated_at"] = time;
}

std::string Repository::archive() const {
  std::string lines;
  for (const auto* items : {&issues, &comments}) {
    for (const auto& entry : *items) lines += entry.second.dump() + "\n";
  }
  return lines;
}

HttpReply Repository::answer(const Request& request) const {
  const std::string base = "/api/v3/repos/" + name + "/issues";
  if (!request.path.starts_with(base)) return not_found();
  const std::string rest = request.path.substr(base.size());
  const std::string of_issue = "/issues" + rest.substr(0, rest.rfind('/'));
  const std::string since = request.value("since");
  std::vector<const Value*> rows;
  for (const auto& [id, item] : rest.empty() ? issues : comments) {
    if (rest.empty() && request.value("state") != "all" && item["state"] != "open") continue;
    if (!rest.empty() && rest != "/comments" && !text_at(&item, "issue_url").ends_with(of_issue)) continue;
    if (text_at(&item, "updated_at") >= since) rows.push_back(&item);
  }
  const std::string key = request.value("sort") == "updated" ? "updated_at" : "created_at";
  std::ranges::stable_sort(rows, {},
                           [&](const Value* row) -> const std::string& { return text_at(row, key); });
  if (request.value("direction") == "desc") std::ranges::reverse(rows);

  const std::int64_t size = std::min<std::int64_t>(100, request.number("per_page", 30));
  const std::int64_t page = request.number("page", 1);
  if (page > max_page)
    return {422, R"({"message": "Pagination with the page parameter is not supported for large datasets"})"};
  Value items = Value::array();
  for (const Value* row : page_of(rows, (page - 1) * size, size)) items.push_back(*row);
  HttpReply reply = json_reply(items);
  if (page * size >= std::ssize(rows)) return reply;
  std::string next = fmt::format("{}{}?page={}", server.url(), request.path, page + 1);
  for (const auto& [parameter, value] : request.query)
    next += parameter == "page" ? "" : "&" + parameter + "=" + value;
  reply.headers["Link"] = fmt::format(R"(<{}>; rel="first", <{}>; rel="next")", server.url(), next);
  return reply;
}

Finished collect_from(const TempFolder& folder, const std::string& arguments) {
  return shell(folder, "echo $$ > pid; exec cera collect --db crawl.db --rate 5000 " + arguments);
}

void signal_crawl(const TempFolder& folder, int signal) {
  ::kill(static_cast<pid_t>(parse_integer(trim(read_file(folder.path("pid")))).value()), signal);
}

std::vector<Value> crawled_threads(const TempFolder& folder) { return exported(folder); }

std::vector<Value> imported_threads(const std::string& archive, const std::string& options) {
  const TempFolder folder;
  folder.write("archive", archive);
  shell(folder, "cera import archive --db crawl.db " + options);
  return exported(folder);
}

std::string first_difference(const std::vector<Value>& crawled, const std::vector<Value>& imported) {
  if (imported.empty()) return "nothing was imported";
  if (crawled.size() != imported.size())
    return fmt::format("{} threads crawled, {} imported", crawled.size(), imported.size());
  const auto [ours, theirs] = std::ranges::mismatch(crawled, imported);
  return ours == crawled.end()
             ? ""
             : (*theirs)["thread_id"].dump() + ": " + Value::diff(*theirs, *ours).dump().substr(0, 600);
}

}  // namespace cera
