#pragma once

#include <nlohmann/json.hpp>

#include <mutex>
#include <optional>
#include <set>

#include "support/process.hpp"
#include "support/server.hpp"

// Stand-ins for the two services, following their documented behaviour.

namespace cera {

using Value = nlohmann::json;

struct StandIn {
  // Tests hold it while they change the content.
  std::mutex mutex;
  std::int64_t requests = 0;
  // Every so many requests fail, in turn by each of the ways that real servers do. 0 for none.
  int trouble_every = 0;
  // May answer in the server's place, or change its content.
  std::function<std::optional<HttpReply>(const Request&)> before;

  // Wraps a service's own answers.
  std::function<HttpReply(const Request&)> serving(const std::function<HttpReply(const Request&)>& answer,
                                                   const HttpReply& rate_limit);
};

struct Forum : StandIn {
  std::string prefix;
  std::string robots = "User-agent: *\nDisallow: /search\nDisallow: /*?*api_key*\n";
  // Whole topics, with "bumped_at", "pinned_globally" and "is_about" where they apply.
  std::map<std::int64_t, Value> topics;
  // By id, with the parent's id or 0.
  std::map<std::int64_t, std::int64_t> categories;
  std::set<std::int64_t> muted;
  TestServer server;

  Forum();
  void add(Value topic);
  void add_post(std::int64_t topic, const std::string& time);
  std::string url() const { return server.url() + prefix; }
  // What importing the forum's topics would read.
  std::string archive() const;

 private:
  HttpReply answer(const Request& request) const;
  HttpReply list(const Request& request, std::int64_t category) const;
};

struct Repository : StandIn {
  std::string name = "lab/trainer";
  std::map<std::int64_t, Value> issues;
  std::map<std::int64_t, Value> comments;
  // A deeper page gives 422.
  std::int64_t max_page = 99;
  TestServer server;

  Repository();
  void add_comment(std::int64_t issue, const std::string& time);
  // The arguments of cera collect.
  std::string address() const { return "https://github.com/" + name + " --api " + server.url() + "/api/v3"; }
  std::string archive() const;

 private:
  HttpReply answer(const Request& request) const;
};

// Runs cera collect into crawl.db, as fast as it can.
Finished collect_from(const TempFolder& folder, const std::string& arguments);
// Sends the running crawl a signal. For use in `before`.
void signal_crawl(const TempFolder& folder, int signal);

// The threads of crawl.db, and those of an import of `archive`, without what only a crawl knows.
std::vector<Value> crawled_threads(const TempFolder& folder);
std::vector<Value> imported_threads(const std::string& archive, const std::string& options = "");
// Empty if they are the same.
std::string first_difference(const std::vector<Value>& crawled, const std::vector<Value>& imported);

}  // namespace cera
