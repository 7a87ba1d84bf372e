#include "base/version.hpp"

namespace cera {

const char* version() { return CERA_VERSION; }

}  // namespace cera
