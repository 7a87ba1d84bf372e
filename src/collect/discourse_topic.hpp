#pragma once

#include "collect/client.hpp"

namespace cera {

// A topic as one JSON object with all its posts and no whispers, or nothing if it is gone or private.
std::optional<std::string> fetch_whole_topic(Client& client, const std::string& base, std::int64_t id);

}  // namespace cera
