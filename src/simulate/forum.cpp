#include "simulate/forum.hpp"

#include <array>

#include "base/random.hpp"
#include "simulate/texts.hpp"
#include "thread/entities.hpp"

namespace cera {
namespace {

const Source& forum() {
  static const Source source{std::string(simulated_host), SourceKind::discourse};
  return source;
}

constexpr double span_hours = 3 * 365 * 24;

struct Section {
  const char* name;
  double gpu_share;
  double resolved_share;
};

constexpr std::array<Section, 5> sections{{{"Installation", 0.55, 0.55},
                                           {"Training", 0.45, 0.45},
                                           {"Deployment", 0.25, 0.3},
                                           {"Data loading", 0.12, 0.25},
                                           {"Models", 0.1, 0.2}}};

Time opening_day() { return *to_time({.year = 2022}); }

// Busier in the later years, on weekdays and in the afternoon.
Time draw_asking_time(Random& random) {
  for (;;) {
    const double hours = random.uniform() * span_hours;
    const Time time = add_hours(opening_day(), hours);
    const double daytime = 0.65 + 0.35 * std::cos((to_civil(time).hour - 14) * std::numbers::pi / 12);
    if (random.chance((0.5 + 0.5 * hours / span_hours) * daytime * (weekday_of(time) < 5 ? 1 : 0.5)))
      return time;
  }
}

double draw_wait(Random& random, double median_hours, double limit) {
  for (;;) {
    const double hours = median_hours * std::exp(1.6 * random.normal());
    if (hours > 0.01 && hours < limit) return hours;
  }
}

// A few people write most of the answers.
std::string draw_helper(Random& random) {
  return "helper" + std::to_string(static_cast<int>(std::pow(80, random.uniform())));
}

Post* add_post(Thread& thread, double hours, const std::string& author, const std::string& html) {
  if (hours_between(opening_day(), thread.created_at) + hours > span_hours) return nullptr;
  const std::int64_t number = std::ssize(thread.posts) + 1;
  return &thread.posts.emplace_back(Post{.id = thread.id * 10 + number,
                                         .kind = number == 1 ? PostKind::opening : PostKind::reply,
                                         .number = number,
                                         .author = author,
                                         .role = author == "helper1" ? Role::maintainer : Role::user,
                                         .created_at = add_hours(thread.created_at, hours),
                                         .body = html});
}

std::string paragraph(std::string_view text) { return "<p>" + escape_html(text) + "</p>\n"; }

std::string write_question(const Script& script, bool has_code, Random& random) {
  std::string html = paragraph(script.question);
  if (has_code) html += "<pre><code>" + escape_html(script.listing) + "</code></pre>\n";
  for (const std::string_view remark : side_remarks()) {
    if (random.chance(0.3)) html += paragraph(remark);
  }
  return html;
}

void add_replies(Thread& thread, const Script& script, double resolved_share, Random& random) {
  const std::string asker = thread.posts.front().author;
  const bool in_time = random.chance(resolved_share);
  if (!in_time && !random.chance(0.1)) {
    if (random.chance(0.65))
      add_post(thread, draw_wait(random, 8, span_hours), draw_helper(random),
               paragraph(request_for_details()));
    return;
  }
  const double hours = in_time ? draw_wait(random, 7, simulated_horizon_hours)
                               : simulated_horizon_hours + draw_wait(random, 200, span_hours);
  if (random.chance(0.4))
    add_post(thread, hours * random.uniform(), draw_helper(random), paragraph(request_for_details()));
  const bool by_asker = random.chance(0.2);
  const Post* answer = add_post(thread, hours, by_asker ? asker : draw_helper(random), paragraph(script.fix));
  if (answer == nullptr) return;
  thread.accepted = true;
  thread.accepted_post_number = answer->number;
  thread.accepted_author = answer->author;
  if (!by_asker && random.chance(0.6))
    add_post(thread, hours + draw_wait(random, 2, 500), asker, paragraph(thanks()));
}

Thread simulate_thread(const ForumPlan& plan, std::int64_t id) {
  Random random(hash_pair(plan.seed, id));
  const std::size_t section = random.below(sections.size());
  const bool has_code = random.chance(0.6);
  const bool about_gpu = random.chance(sections[section].gpu_share + (has_code ? 0.1 : 0));
  const std::span<const Script> scripts = about_gpu ? gpu_scripts() : other_scripts();
  const Script& script = scripts[static_cast<std::size_t>(std::pow(random.uniform(), 1.6) * scripts.size())];

  Thread thread{.source = forum(),
                .id = id,
                .url = "https://" + forum().name + "/t/" + std::to_string(id),
                .title = std::string(script.title),
                .category = std::to_string(section + 1),
                .created_at = draw_asking_time(random),
                .lists_all_posts = true};
  const std::string asker = "user" + std::to_string(random.below(plan.threads));
  add_post(thread, 0, asker, write_question(script, has_code, random));
  const double decline = 0.06 * hours_between(opening_day(), thread.created_at) / span_hours;
  add_replies(
      thread, script,
      sections[section].resolved_share + (has_code ? 0.1 : 0) - decline + (about_gpu ? plan.effect : 0),
      random);
  thread.stated_posts = std::ssize(thread.posts);
  thread.active_at = thread.posts.back().created_at;
  thread.views = std::llround(std::exp(4.5 + 0.4 * thread.posts.size() + random.normal()));
  thread.likes = random.below(thread.posts.size() + 1);
  return thread;
}

}  // namespace

std::vector<Category> simulated_categories() {
  std::vector<Category> categories;
  categories.reserve(sections.size());
  for (const Section& section : sections) {
    categories.push_back({forum(), std::to_string(categories.size() + 1), section.name, ""});
  }
  return categories;
}

void simulate_forum(const ForumPlan& plan, const std::function<void(Thread)>& visit) {
  for (std::size_t id = 1; id <= plan.threads; ++id)
    visit(simulate_thread(plan, static_cast<std::int64_t>(id)));
}

}  // namespace cera
