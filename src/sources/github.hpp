#pragma once

#include "base/json.hpp"
#include "sources/record.hpp"

// The readers throw Error at a record that cannot be used.

namespace cera {

// From the REST API or from `gh issue list --json`.
bool is_github_issue(Json json);
void read_github_issue(Json record, const Emit& emit);

bool is_github_comment(Json json);
void read_github_comment(Json record, const Emit& emit);

}  // namespace cera
