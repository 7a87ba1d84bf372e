#pragma once

#include "store/sqlite.hpp"

// Trained models, as bytes that only their trainer understands. `version` stands for all that went into one.

namespace cera {

std::optional<std::string> load_model(Database& store, std::string_view name, std::int64_t version);

// Replaces any other version. It does nothing if the store is busy or cannot be written.
void keep_model(Database& store, std::string_view name, std::int64_t version, std::string_view bytes);

}  // namespace cera
