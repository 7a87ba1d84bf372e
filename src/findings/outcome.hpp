#pragma once

#include "findings/findings.hpp"

namespace cera {

// The outcome, the fixing reply and the remedy. It needs the findings of the question and of the replies.
void read_outcome(const Thread& thread, Findings& findings);

}  // namespace cera
