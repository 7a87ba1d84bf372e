#pragma once

namespace cera {

const char* version();

}  // namespace cera
