#include "app/import.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/pipeline.hpp"
#include "base/wording.hpp"
#include "sources/read.hpp"
#include "store/merge.hpp"
#include "store/threads.hpp"

namespace cera {
namespace {

using Batch = std::vector<Record>;

constexpr std::size_t batch_bytes = std::size_t{4} << 20U;
constexpr std::size_t max_problems_kept = 200;

std::size_t rough_size(const Record& record) {
  const auto size_of = [](const Post& post) { return sizeof(Post) + (post.body ? post.body->size() : 0); };
  std::size_t size = sizeof(Record);
  if (const LoosePost* loose = std::get_if<LoosePost>(&record)) size += size_of(loose->post);
  if (const Thread* thread = std::get_if<Thread>(&record)) {
    for (const Post& post : thread->posts) size += size_of(post);
  }
  return size;
}

struct Importer {
  Database& store;
  const ProblemHandler& on_problem;
  ImportResult result;
  std::multiset<Problem> problems;

  void operator()(const Thread& thread) {
    ++(merge_thread(store, thread) == Change::added ? result.threads_added : result.duplicates);
  }
  void operator()(const LoosePost& post) { merge_post(store, post); }
  void operator()(const Category& category) { merge_category(store, category); }
  void operator()(const LeftOut& item) { ++result.left_out[item.what]; }
  void operator()(const Problem& problem) {
    ++result.problem_count;
    result.lost_threads += problem.kind == ProblemKind::lost_thread;
    problems.insert(problem);
    if (problems.size() > max_problems_kept) problems.erase(std::prev(problems.end()));
    on_problem(problem);
  }
};

Error nothing_read(const ImportResult& result) {
  if (result.orphan_posts > 0) {
    return Error("no thread could be read: the input holds " + count_of(result.orphan_posts, "reply") +
                 " but not the issues or questions that they belong to");
  }
  if (!result.left_out.empty()) {
    const auto& [what, count] = *result.left_out.begin();
    return Error("no thread could be read; left out: " + count_of(count, what));
  }
  const auto damage = std::ranges::find_if(
      result.problems, [](const Problem& problem) { return problem.kind != ProblemKind::unknown_file; });
  if (damage != result.problems.end()) return Error("no thread could be read: " + problem_text(*damage));
  return Error("no thread could be read" +
               (result.problem_count == 1 ? ": " + problem_text(result.problems.front()) : "") +
               ". cera reads Discourse topics and GitHub issues as JSON, Stack Exchange API pages and "
               "Posts.xml, and the study's forum_data.csv");
}

}  // namespace

ImportResult import_files(Database& store, const ImportRequest& request, const Workers& workers,
                          const ProblemHandler& on_problem) {
  Importer importer{store, on_problem};
  const auto read = [&](const std::function<void(Batch)>& send) {
    Batch batch;
    std::size_t bytes = 0;
    const auto add = [&](Record record) {
      bytes += rough_size(record);
      batch.push_back(std::move(record));
      if (bytes < batch_bytes) return;
      send(std::exchange(batch, {}));
      bytes = 0;
    };
    read_inputs(request.paths, request.site, add, workers.progress);
    send(std::move(batch));
  };
  run_pipeline<Batch>(read, [&](Batch& batch) {
    Transaction transaction(store);
    for (const Record& record : batch) std::visit(importer, record);
    transaction.commit();
  });

  ImportResult& result = importer.result;
  result.problems.assign(importer.problems.begin(), importer.problems.end());
  result.orphan_posts = count_orphan_posts(store);
  if (result.threads_added + result.duplicates == 0) throw nothing_read(result);
  if (request.strict && result.problem_count > 0) {
    throw Error("--strict: the input has " + count_of(result.problem_count, "problem") + ", such as " +
                problem_text(result.problems.front()));
  }
  refresh_findings(store, workers);
  return result;
}

std::string problem_text(const Problem& problem) {
  return problem.file + (problem.position.empty() ? "" : ", " + problem.position) + ": " + problem.cause;
}

}  // namespace cera
