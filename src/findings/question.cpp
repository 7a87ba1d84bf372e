#include "findings/question.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "thread/blocks.hpp"

namespace cera {
namespace {

// The study's rule, faults and all: it fires on `.to(device)` and "No space left on device".
bool has_cuda_keyword(std::string_view text) {
  static const RE2 keywords("(?i)cuda|gpu|device|cudnn|nvidia|out of memory|cublas|cusparse|nccl",
                            RE2::Latin1);
  return RE2::PartialMatch(text, keywords);
}

bool has_trace(std::string_view text) {
  static const RE2 trace(
      R"(Traceback \(most recent call last\)|\w(?:Error|Exception): |\berror(?: \w*\d+)?: )", RE2::Latin1);
  return RE2::PartialMatch(text, trace);
}

void take_given(const GivenFeatures& given, Findings& findings) {
  findings.question_length = given.question_length;
  findings.code_block_count = given.code_block_count;
  findings.has_code_block = given.has_code_block;
  findings.has_error_trace = given.has_error_trace;
  if (given.keyword_cuda) findings.keyword_cuda = given.keyword_cuda;
}

}  // namespace

void read_question(const Thread& thread, Findings& findings) {
  findings.keyword_cuda = has_cuda_keyword(thread.title);
  if (thread.given) return take_given(*thread.given, findings);
  const Post* opening = opening_post(thread);
  if (opening == nullptr) return;
  if (opening->role != Role::unstated && opening->role != Role::bot)
    findings.asker_is_maintainer = opening->role == Role::maintainer;
  if (!opening->body) return;

  const std::vector<Block> blocks = post_blocks(*opening);
  const std::string text = own_text(blocks);
  findings.question_length = count_characters(text);
  findings.code_block_count = std::ranges::count(blocks, BlockKind::code, &Block::kind);
  findings.has_code_block = findings.code_block_count > 0;
  findings.has_error_trace = has_trace(text);
  findings.keyword_cuda = *findings.keyword_cuda || has_cuda_keyword(text);
}

}  // namespace cera
