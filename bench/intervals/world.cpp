#include "intervals/world.hpp"

#include "base/random.hpp"
#include "stats/regression.hpp"

namespace cera {
namespace {

constexpr std::size_t categories = 6;
constexpr double log_spread = 1.8;
constexpr double median_reply_hours = 4;

struct Style {
  bool has_code = false;
  bool has_trace = false;
  bool is_long = false;

  static Style numbered(std::size_t bits) { return {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0}; }
};

struct Place {
  // From 0 to 1. Places that resolve more also have more GPU questions.
  double level = 0;
  double own_effect = 0;
  bool has_gpu = true;
};

// Both chances bend with code and length together, which the linear models do not know.
Chances chances_of(const Scenario& scenario, Place place, Style style, double age) {
  const bool both = style.has_code && style.is_long;
  const double log_odds = -2.4 + 1.6 * place.level + 0.4 * style.has_code + 0.6 * style.has_trace +
                          0.3 * style.is_long + 0.4 * both + 0.3 * age;
  return {place.has_gpu ? logistic(log_odds) : 0,
          0.33 + 0.25 * place.level + 0.06 * style.has_code + 0.06 * style.has_trace + 0.04 * style.is_long +
              0.04 * both - 0.05 * age,
          scenario.effect * (0.5 + style.has_code) + place.own_effect};
}

double gap_without_mediators(const Scenario& scenario, Place place, double age) {
  constexpr std::size_t styles = 8;
  double gpu = 0;
  double resolved_gpu = 0;
  double resolved_other = 0;
  for (std::size_t bits = 0; bits < styles; ++bits) {
    const Chances one = chances_of(scenario, place, Style::numbered(bits), age);
    gpu += one.of_gpu;
    resolved_gpu += one.of_gpu * (one.if_other + one.effect);
    resolved_other += (1 - one.of_gpu) * one.if_other;
  }
  return resolved_gpu / gpu - resolved_other / (styles - gpu);
}

Place draw_place(const Scenario& scenario, const Draw& draw, Random& random, ThreadRow& row) {
  if (scenario.sources == 1) {
    const std::size_t category = random.below(categories);
    row.source.name = "forum.example";
    row.category = std::string(1, static_cast<char>('A' + category));
    return {category / (categories - 1.0), 0, !scenario.lacks_overlap || category > 1};
  }
  // The largest has a sixth of the threads, and the smallest one in eighty.
  const auto source = static_cast<std::size_t>(square(random.uniform()) * scenario.sources);
  row.category = "lab/r" + std::to_string(source);
  row.source = {"github.com/" + row.category, SourceKind::github};
  Random traits(draw.sources_seed ? hash_pair(*draw.sources_seed, source) : hash_pair(draw.seed + 1, row.id));
  return {traits.uniform(), 0.3 * traits.uniform() - 0.15};
}

void draw_question(Style style, Place place, Random& random, Findings& found) {
  constexpr std::array families{"cuda.out_of_memory", "torch.shape_mismatch", "install.package", "other"};
  found.has_body = true;
  found.has_code_block = style.has_code;
  found.code_block_count = style.has_code ? 1 + random.below(3) : 0;
  found.has_error_trace = style.has_trace;
  found.question_length = std::llround((style.is_long ? 2000 : 300) * std::exp(0.3 * random.normal()));
  found.asker_is_maintainer = random.chance(0.1);
  if (style.has_trace)
    found.error_family = families[static_cast<std::size_t>(square(random.uniform()) * families.size())];
  // The other two definitions are confounded too, and have no effect.
  found.gpu_error = random.chance(0.05 + 0.15 * place.level);
  found.keyword_cuda = random.chance(0.2 + 0.3 * place.level + 0.15 * style.has_code);
}

void draw_outcome(const Scenario& scenario, const Chances& chances, Random& random, ThreadRow& row) {
  Findings& found = row.found;
  found.about_gpu = random.chance(chances.of_gpu);
  const double chance = chances.if_other + (*found.about_gpu ? chances.effect : 0);
  const double luck = random.uniform();
  const auto event = [&](bool happens, double median_hours) {
    const Time time = add_hours(row.created_at, median_hours * std::exp(log_spread * random.normal()));
    return happens && time <= row.observed_until ? std::optional(time) : std::nullopt;
  };
  found.resolved_at = event(luck < chance, scenario.median_hours);
  found.first_reply_at = event(luck < 0.3 + reply_slope * chance, median_reply_hours);
  found.resolved = found.resolved_at.has_value();
  found.replies = found.first_reply_at ? 1 + random.below(4) : 0;
  row.views = std::llround(std::exp(5 + 0.5 * found.resolved + random.normal()));
}

double share_by(double hours, double median_hours) {
  return std::erfc(-std::log(hours / median_hours) / log_spread / std::numbers::sqrt2) / 2;
}

}  // namespace

World draw_world(const Scenario& scenario, const Draw& draw) {
  const Time end = *to_time({.year = 2025});
  World world{Table(draw.threads), std::vector<Chances>(draw.threads)};
  for (std::size_t index = 0; index < draw.threads; ++index) {
    Random random(hash_pair(draw.seed, index));
    ThreadRow& row = world.table[index];
    const double age = random.uniform();
    row.id = static_cast<std::int64_t>(index) + 1;
    row.created_at = add_hours(end, (age - 1) * scenario.span_days * 24);
    row.observed_until = draw.is_censored ? end : add_hours(end, 100 * 365 * 24);
    const Place place = draw_place(scenario, draw, random, row);
    const Style style = Style::numbered(random.below(8));
    world.chances[index] = chances_of(scenario, place, style, age);
    world.chances[index].gap_without_mediators = gap_without_mediators(scenario, place, age);
    draw_question(style, place, random, row.found);
    draw_outcome(scenario, world.chances[index], random, row);
  }
  return world;
}

double share_resolved_by(const Scenario& scenario, double hours) {
  return share_by(hours, scenario.median_hours);
}

double share_replied_by(double hours) { return share_by(hours, median_reply_hours); }

}  // namespace cera
