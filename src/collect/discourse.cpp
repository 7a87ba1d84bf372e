#include "collect/discourse.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/wording.hpp"
#include "collect/discourse_lists.hpp"
#include "collect/discourse_topic.hpp"
#include "collect/raw_batches.hpp"
#include "sources/discourse.hpp"

namespace cera {
namespace {

// Answers to anonymous readers can be stale, so a later run looks back a little.
constexpr auto overlap = std::chrono::minutes(10);

// Times are the forum's own, which makes its clock's error harmless.
constexpr const char* listed_up_to = "listed up to";
constexpr const char* listing_began_at = "listing began at";
constexpr const char* muted_category = "muted category ";

std::int64_t number_of(Time time) { return time.time_since_epoch().count(); }

class ForumCrawler {
 public:
  ForumCrawler(Crawl& crawl, std::string base) : crawl_(crawl), base_(std::move(base)) {}

  void run(const std::string& raw_folder) {
    crawl_.client.obey_robots();
    read_categories(raw_folder);
    Time current_at = now();
    const CrawlLimits& limits = crawl_.limits;
    // These lists are short, and change at their far end too, so they are always read whole.
    const bool has_memory = limits.max_threads == 0 && !limits.solved_only;
    if (!has_memory || (limits.relist && crawl_.log.state(listed_up_to))) crawl_.start_afresh();
    if (!crawl_.log.state(listed_up_to)) {
      list_everything(has_memory);
      fetch_topics();
      if (has_memory) current_at = now();
    }
    if (has_memory) {
      list_changes();
      fetch_topics();
    }
    if (raw_) raw_->flush();
    crawl_.log.confirm(current_at, limits.picked());
  }

 private:
  void read_categories(const std::string& raw_folder) {
    std::string json;
    categories_ = fetch_categories(crawl_.client, base_, json);
    if (!raw_folder.empty()) raw_.emplace(raw_folder).write_categories(json);
    Transaction transaction(crawl_.store);
    for (ForumCategory& known : categories_) {
      known.category.source = crawl_.source;
      merge_category(crawl_.store, known.category);
    }
    transaction.commit();
    for (const std::string& name : crawl_.limits.categories) choose_category(name);
  }

  void choose_category(const std::string& name) {
    std::vector<std::string> names;
    bool is_known = false;
    for (const ForumCategory& known : categories_) {
      names.push_back(in_quotes(known.category.name));
      if (!is_one_of(lowercase(name),
                     {known.category.id, lowercase(known.slug), lowercase(known.category.name)}))
        continue;
      is_known = true;
      add_with_children(known);
    }
    if (!is_known)
      throw UsageError(
          fmt::format("the forum has no category {}; it has {}", in_quotes(name), list_words(names, 30)));
  }

  void add_with_children(const ForumCategory& parent) {
    if (!chosen_.insert(parent.id).second) return;
    for (const ForumCategory& known : categories_) {
      if (known.category.parent_id == parent.category.id) add_with_children(known);
    }
  }

  std::string list_of(const ForumCategory& known) const {
    return fmt::format("{}/c/{}/{}.json?no_subcategories=true&", base_, known.slug, known.id);
  }

  // The front page, with the muted categories that it leaves out; or each chosen category.
  std::vector<std::string> lists() {
    std::vector<std::string> urls;
    if (chosen_.empty()) urls.push_back(base_ + "/latest.json?");
    const std::vector<std::int64_t> muted = crawl_.log.states(muted_category);
    for (const ForumCategory& known : categories_) {
      if (chosen_.contains(known.id) || std::ranges::count(muted, known.id) > 0)
        urls.push_back(list_of(known));
    }
    return urls;
  }

  bool is_wanted(const ListedTopic& topic) const {
    return topic.created_at >= crawl_.limits.since && (chosen_.empty() || chosen_.contains(topic.category)) &&
           (!crawl_.limits.solved_only || topic.accepted == true);
  }

  void note(const ListedTopic& topic) {
    if (!is_wanted(topic)) return;
    const auto held = crawl_.log.held(topic.id);
    const bool has_changed = !held || !held->is_complete || held->posts < held->stated_posts ||
                             crawl_.log.mark(topic.id).value_or(topic.mark) != topic.mark ||
                             topic.last_posted_at > held->active_at ||
                             topic.accepted.value_or(held->accepted) != held->accepted;
    crawl_.log.list(topic.id, topic.created_at, topic.mark, has_changed);
  }

  void list_by_creation(const std::string& list, bool is_resumable) {
    const CrawlLimits& limits = crawl_.limits;
    const bool newest_first = limits.since || limits.max_threads > 0;
    std::set<std::int64_t> wanted;
    const auto take = [&](const ListPage& page) {
      for (const ListedTopic& topic : page) {
        if (is_wanted(topic)) wanted.insert(topic.id);
        if (limits.max_threads == 0) note(topic);
        if (limits.max_threads > 0 && is_wanted(topic)) newest_[{topic.created_at, topic.id}] = topic;
      }
      if (limits.solved_only && !page.empty() && !page.front().accepted)
        throw Blocked("the forum does not mark solutions, so --solved finds nothing");
      return !page.empty() && page.back().created_at >= limits.since &&
             (limits.max_threads == 0 || std::ssize(wanted) < limits.max_threads);
    };
    walk_list(crawl_, {fmt::format("{}order=created{}{}", list, newest_first ? "" : "&ascending=true",
                                   limits.solved_only ? "&solved=yes" : ""),
                       take, is_resumable});
  }

  // The front page leaves out each category's own "About" topic, muted tags and muted categories.
  void list_what_the_front_page_hides(bool is_resumable) {
    for (const ForumCategory& known : categories_) {
      if (!crawl_.client.is_allowed(list_of(known))) continue;
      std::int64_t unseen = 0;
      walk_list(crawl_, {list_of(known) + "order=created", [&](const ListPage& page) {
                           unseen = std::ranges::count_if(page, [&](const ListedTopic& topic) {
                             return is_wanted(topic) && !crawl_.log.is_listed(topic.id) &&
                                    !newest_.contains({topic.created_at, topic.id});
                           });
                           // One is its "About" topic.
                           if (unseen > 1 || (unseen == 1 && page.size() == 1 && known.topics > 0))
                             crawl_.log.set_state(muted_category + known.category.id, known.id);
                           return false;
                         }});
      if (crawl_.limits.max_threads == 0 || unseen > 0) list_by_creation(list_of(known), is_resumable);
    }
  }

  Time latest_bump() {
    Time latest;
    walk_list(crawl_, {lists().front() + "order=activity", [&](const ListPage& page) {
                         for (const ListedTopic& topic : page) latest = std::max(latest, topic.bumped_at);
                         return false;
                       }});
    return latest;
  }

  void list_everything(bool has_memory) {
    if (has_memory && !crawl_.log.state(listing_began_at))
      crawl_.log.set_state(listing_began_at, number_of(latest_bump()));
    for (const std::string& list : lists()) list_by_creation(list, has_memory);
    if (chosen_.empty()) list_what_the_front_page_hides(has_memory);

    Transaction transaction(crawl_.store);
    while (std::ssize(newest_) > crawl_.limits.max_threads) newest_.erase(newest_.begin());
    for (const auto& entry : newest_) note(entry.second);
    if (has_memory) crawl_.log.set_state(listed_up_to, *crawl_.log.state(listing_began_at));
    crawl_.log.clear_states("page of ");
    transaction.commit();
  }

  void list_changes() {
    const Time known_until{Time::duration(*crawl_.log.state(listed_up_to))};
    std::optional<Time> next_until;
    std::set<std::int64_t> solved;
    bool marks_solutions = false;
    for (const std::string& list : lists()) {
      walk_list(crawl_, {list + "order=activity", [&](const ListPage& page) {
                           for (const ListedTopic& topic : page) note(topic);
                           // The first page that is read sets the mark: a later one can be ahead of bumps in
                           // lists already read.
                           if (!next_until && !page.empty())
                             next_until = std::ranges::max(page, {}, &ListedTopic::bumped_at).bumped_at;
                           marks_solutions =
                               marks_solutions || (!page.empty() && page.front().accepted.has_value());
                           return std::ranges::none_of(page, [&](const ListedTopic& topic) {
                             return !topic.pinned && topic.bumped_at < known_until - overlap;
                           });
                         }});
      // Accepting an answer, or taking that back, bumps nothing.
      if (!marks_solutions) continue;
      walk_list(crawl_, {.url = list + "order=created&solved=yes",
                         .take =
                             [&](const ListPage& page) {
                               for (const ListedTopic& topic : page) {
                                 note(topic);
                                 solved.insert(topic.id);
                               }
                               return !page.empty() && page.back().created_at >= crawl_.limits.since;
                             },
                         .walks_back = false});
    }
    Transaction transaction(crawl_.store);
    for (const std::int64_t id : crawl_.log.listed_as_accepted()) {
      if (marks_solutions && !solved.contains(id)) crawl_.log.set_pending(id, true);
    }
    crawl_.log.set_state(listed_up_to, number_of(std::max(known_until, next_until.value_or(known_until))));
    transaction.commit();
  }

  void fetch_topics() {
    crawl_.fetch_pending([&](std::int64_t id) {
      const auto json = fetch_whole_topic(crawl_.client, base_, id);
      if (!json) return crawl_.give_up_on(id);
      Thread thread = read_topic(*json, id);
      thread.url = base_ + thread.url.substr(thread.url.rfind("/t/"));
      if (raw_) raw_->add(*json);
      Transaction transaction(crawl_.store);
      crawl_.keep(std::move(thread));
      crawl_.log.set_pending(id, false);
      transaction.commit();
    });
  }

  Thread read_topic(const std::string& json, std::int64_t id) {
    Thread thread;
    try {
      read_discourse_topic(parser_.parse(json), true, [&](Record record) {
        if (const Problem* problem = std::get_if<Problem>(&record)) crawl_.warn(problem->cause);
        if (Thread* whole = std::get_if<Thread>(&record)) thread = std::move(*whole);
      });
    } catch (const Error& error) {
      throw FetchFailed(fmt::format("cannot read topic {}: {}", id, error.what()));
    }
    return thread;
  }

  Crawl& crawl_;
  std::string base_;
  std::vector<ForumCategory> categories_;
  std::set<std::int64_t> chosen_;
  // Candidates for --max-topics, from all lists, by creation.
  std::map<std::pair<Time, std::int64_t>, ListedTopic> newest_;
  std::optional<RawBatches> raw_;
  JsonParser parser_;
};

}  // namespace

void crawl_discourse(Crawl& crawl, const std::string& base, const std::string& raw_folder) {
  ForumCrawler(crawl, base).run(raw_folder);
}

}  // namespace cera
