#pragma once

#include "findings/findings.hpp"

namespace cera {

// The source's own mark: an accepted answer, or on GitHub a closing by a person as completed.
void read_resolution(const Thread& thread, Findings& findings);

// The first reply is the earliest regular post after the opening by a person other than the asker.
void read_replies(const Thread& thread, Findings& findings);

}  // namespace cera
