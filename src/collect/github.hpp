#pragma once

#include "collect/crawl.hpp"

namespace cera {

// `repository_url` is the API's, as in https://HOST/repos/OWNER/REPO.
void crawl_github(Crawl& crawl, const std::string& repository_url);

}  // namespace cera
