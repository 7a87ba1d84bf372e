#include "stats/concordance.hpp"

#include <algorithm>
#include <map>

#include "stats/regression.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

struct Pairs {
  double concordant = 0;
  double discordant = 0;
  double tied = 0;
};

// A Fenwick tree over ranks from 1.
class RankCounts {
 public:
  explicit RankCounts(std::size_t ranks) : sums_(ranks + 1) {}

  void add(std::size_t rank) {
    for (; rank < sums_.size(); rank += rank & -rank) sums_[rank] += 1;
  }

  // Pairs with the ranks that were added, of which the lower are taken as concordant.
  Pairs against(std::size_t rank) const {
    return {up_to(rank - 1), up_to(sums_.size() - 1) - up_to(rank), up_to(rank) - up_to(rank - 1)};
  }

 private:
  double up_to(std::size_t rank) const {
    double total = 0;
    for (; rank > 0; rank &= rank - 1) total += sums_[rank];
    return total;
  }

  Values sums_;
};

// Each row's pairs with the later rows if it had the event, and with the earlier events in any case.
void count_pairs(std::span<const Spell> spells, Sample risks, Rows rows, std::vector<Pairs>& pairs) {
  const auto place = [&](std::size_t row) { return std::pair(spells[row].time, !spells[row].event); };
  std::ranges::sort(rows, {}, place);
  const Values ranks = mid_ranks(pick(risks, rows));
  const auto rank = [&](std::size_t index) { return static_cast<std::size_t>(ranks[index]); };

  RankCounts earlier(rows.size());
  for (std::size_t index = 0, added = 0; index < rows.size(); ++index) {
    for (; place(rows[added]) < place(rows[index]); ++added) {
      if (spells[rows[added]].event) earlier.add(rank(added));
    }
    const Pairs found = earlier.against(rank(index));
    pairs[rows[index]] = {found.discordant, found.concordant, found.tied};
  }
  RankCounts later(rows.size());
  for (std::size_t index = rows.size(), added = rows.size(); index-- > 0;) {
    while (place(rows[added - 1]) > place(rows[index])) later.add(rank(--added));
    if (!spells[rows[index]].event) continue;
    const Pairs found = later.against(rank(index));
    Pairs& own = pairs[rows[index]];
    own = {own.concordant + found.concordant, own.discordant + found.discordant, own.tied + found.tied};
  }
}

}  // namespace

Concordance concordance(std::span<const Spell> spells, Sample risks,
                        const std::vector<std::size_t>& stratum) {
  std::map<std::size_t, Rows> strata;
  for (std::size_t row = 0; row < spells.size(); ++row)
    strata[stratum.empty() ? 0 : stratum[row]].push_back(row);
  std::vector<Pairs> pairs(spells.size());
  for (const auto& entry : strata) count_pairs(spells, risks, entry.second, pairs);

  Concordance result;
  for (const Pairs& own : pairs) {
    result.concordant += own.concordant / 2;
    result.discordant += own.discordant / 2;
    result.tied_in_risk += own.tied / 2;
  }
  const double total = result.concordant + result.discordant + result.tied_in_risk;
  result.estimate = (result.concordant + result.tied_in_risk / 2) / total;
  double squares = 0;
  for (const auto& [concordant, discordant, tied] : pairs)
    squares += square(concordant + tied / 2 - result.estimate * (concordant + discordant + tied));
  result.se = std::sqrt(squares) / total;
  return result;
}

}  // namespace cera
