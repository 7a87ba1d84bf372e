#pragma once

#include <stdexcept>
#include <string>

namespace cera {

// Ends an operation. The message is for the user, and names the cause.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The request itself is wrong, whatever the data.
struct UsageError : Error {
  using Error::Error;
};

// "WHAT: " and the text of errno.
Error system_error(const std::string& what);

}  // namespace cera
