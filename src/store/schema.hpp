#pragma once

#include "store/sqlite.hpp"

namespace cera {

Database open_temporary_store();

}  // namespace cera
