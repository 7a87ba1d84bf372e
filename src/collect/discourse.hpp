#pragma once

#include "collect/crawl.hpp"

namespace cera {

// `base` is the forum's address, with its subfolder. With `raw_folder`, fetched topics are also written
// there.
void crawl_discourse(Crawl& crawl, const std::string& base, const std::string& raw_folder);

}  // namespace cera
