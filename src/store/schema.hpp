#pragma once

#include "store/sqlite.hpp"

namespace cera {

enum class Access {
  // The store must exist. An older one is brought up to date.
  existing,
  create,
  // The file is not changed at all.
  read_only,
};

// Throws Error, leaving the file as it is, if it is not a store or is from a newer cera.
Database open_store(const std::string& path, Access access);
Database open_temporary_store();

bool is_sqlite_file(const std::string& path);

}  // namespace cera
