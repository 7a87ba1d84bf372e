#pragma once

#include <memory>

namespace cera {

template <auto Release>
struct ReleaseWith {
  template <class T>
  void operator()(T* handle) const {
    Release(handle);
  }
};

// Owns a C library's handle: Handle<sqlite3, sqlite3_close>.
template <class T, auto Release>
using Handle = std::unique_ptr<T, ReleaseWith<Release>>;

}  // namespace cera
