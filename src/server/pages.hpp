#pragma once

#include "server/exchange.hpp"

namespace cera {

// The dashboard's page, its script, its style, or the API's description. Any other path is a 404.
ApiResponse page_at(std::string_view path);

}  // namespace cera
