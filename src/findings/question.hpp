#pragma once

#include "findings/findings.hpp"

namespace cera {

// The features of the title and the opening post.
void read_question(const Thread& thread, const Catalog& catalog, Findings& findings);

}  // namespace cera
