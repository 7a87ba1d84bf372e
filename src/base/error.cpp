#include "base/error.hpp"

#include <cerrno>
#include <system_error>

namespace cera {

Error system_error(const std::string& what) {
  return Error{what + ": " + std::generic_category().message(errno)};
}

}  // namespace cera
