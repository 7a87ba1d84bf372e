#include "stats/matching.hpp"

#include <algorithm>

#include "stats/summary.hpp"

namespace cera {
namespace {

// Controls of equal propensity are handled as one, so that many ties cost no more than none.
struct Block {
  double position = 0;
  Rows rows;
  double sum = 0;
  double squares = 0;
  // Of each of its rows: the sum of its weights in all matches, and of their squares.
  double use = 0;
  double squared_use = 0;
};

struct Neighbourhood {
  std::span<Block> blocks;
  double nearest = INFINITY;
  double count = 0;
  double sum = 0;
  double squares = 0;
};

Neighbourhood nearest_to(double position, std::span<Block> blocks, double wanted, double tolerance) {
  auto low = std::ranges::lower_bound(blocks, position, {}, &Block::position);
  auto high = low;
  Neighbourhood found;
  double reach = 0;
  while (low != blocks.begin() || high != blocks.end()) {
    const double below = low == blocks.begin() ? INFINITY : square(position - (low - 1)->position);
    const double above = high == blocks.end() ? INFINITY : square(high->position - position);
    const double distance = std::min(below, above);
    if (found.count < wanted) reach = distance + tolerance;
    if (distance > reach) break;
    const Block& block = below < above ? *--low : *high++;
    found = {{low, high},
             std::min(found.nearest, std::sqrt(distance)),
             found.count + block.rows.size(),
             found.sum + block.sum,
             found.squares + block.squares};
  }
  return found;
}

std::vector<Block> control_blocks(Sample positions, Sample treated, Sample outcome) {
  Rows controls = rows_in_arm(first_rows(treated.size()), treated, false);
  std::ranges::stable_sort(controls, {}, [&](std::size_t row) { return positions[row]; });
  std::vector<Block> blocks;
  for (const std::size_t row : controls) {
    if (blocks.empty() || blocks.back().position != positions[row]) blocks.push_back({positions[row]});
    blocks.back().rows.push_back(row);
    blocks.back().sum += outcome[row];
    blocks.back().squares += square(outcome[row]);
  }
  return blocks;
}

}  // namespace

Matching match(Sample propensity, Sample treated, Sample outcome, const MatchingRules& rules) {
  Matrix scaled{{propensity.begin(), propensity.end()}};
  standardise(scaled);
  const Values& positions = scaled.front();
  Values centred(outcome.size());
  std::ranges::transform(outcome, centred.begin(),
                         [centre = mean(outcome)](double value) { return value - centre; });
  std::vector<Block> blocks = control_blocks(positions, treated, centred);

  Matching result{.weights = Values(treated.size())};
  Values differences;
  double spread_within_matches = 0;
  for (const std::size_t row : rows_in_arm(first_rows(treated.size()), treated, true)) {
    const Neighbourhood near = nearest_to(positions[row], blocks, rules.neighbours, rules.tie_tolerance);
    if (near.count == 0 || near.nearest > rules.caliper) continue;
    for (Block& block : near.blocks) {
      block.use += 1 / near.count;
      block.squared_use += 1 / square(near.count);
    }
    differences.push_back(centred[row] - near.sum / near.count);
    spread_within_matches += near.squares / near.count - square(near.sum / near.count);
    result.weights[row] = 1;
    result.pairs += static_cast<std::size_t>(near.count);
  }
  result.matched = differences.size();
  result.att = mean(differences);

  const double spread = variance(differences) * (result.matched - 1.0);
  double from_reuse = 0;
  for (const Block& block : blocks) {
    for (const std::size_t row : block.rows) result.weights[row] = block.use;
    const Neighbourhood fellows = nearest_to(block.position, blocks, 2, rules.tie_tolerance);
    const double noise = rules.pools_variance
                             ? (spread + spread_within_matches) / (2 * result.matched)
                             : (fellows.squares - square(fellows.sum) / fellows.count) / (fellows.count - 1);
    from_reuse += block.rows.size() * (square(block.use) - block.squared_use) * noise;
  }
  result.se = std::sqrt(spread + from_reuse) / result.matched;
  return result;
}

Estimate estimate_by_matching(const Observations& data, const Population& population, Shrinkage shrinkage,
                              Sample expected) {
  const std::size_t n = data.treated.size();
  const Rows& rows = population.rows;
  const Values propensity =
      logistic(predict(fit_logistic(data.design, data.treated, first_rows(n), shrinkage), data.design, n));
  const Matching matching = match(pick(propensity, rows), pick(data.treated, rows), pick(data.outcome, rows));
  if (population.cluster.empty()) return estimate_with(matching.att, matching.se);

  Scores scores{Values(n), {data.treated.begin(), data.treated.end()}};
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::size_t row = rows[index];
    scores.values[row] =
        (2 * data.treated[row] - 1) * matching.weights[index] * (data.outcome[row] - expected[row]);
  }
  const Estimate clustered = estimate_from(scores, population);
  return estimate_with(matching.att, std::max(clustered.se, matching.se), clustered.df);
}

}  // namespace cera
