#pragma once

#include "stats/survival.hpp"

namespace cera {

// Harrell's: the share of comparable pairs in which the higher risk had its event first.
struct Concordance {
  double concordant = 0;
  double discordant = 0;
  double tied_in_risk = 0;
  double estimate = unknown;
  // The infinitesimal jackknife's.
  double se = unknown;
};

// Two events at one time are not comparable; an event and a censoring are. Pairs stay within a stratum.
Concordance concordance(std::span<const Spell> spells, Sample risks,
                        const std::vector<std::size_t>& stratum = {});

}  // namespace cera
