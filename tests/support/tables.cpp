#include "support/tables.hpp"

#include "support/fixtures.hpp"

namespace cera {

Table simulated_table(const ForumPlan& plan) {
  Table table;
  const Time end = at("2024-12-31");
  simulate_forum(plan, [&](const Thread& thread) {
    table.push_back({thread.source, thread.id, thread.url, thread.title, thread.category, thread.created_at,
                     thread.views, thread.likes, end, read_findings(thread)});
  });
  return table;
}

Study keyword_study() { return {group_named("keyword_cuda")}; }

}  // namespace cera
