#include "findings/gpu_topic.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace cera {
namespace {

using re2::LazyRE2;

const LazyRE2 gpu_word{
    R"((?i)(?:^|[^\w/\\.=-]|multi-)(?:e?gpus?|multi-?gpus?|cuda ?[\d.]*|cuda_[a-z_]+|cudnn|cublas|nccl|nvcc|nvidia(?:-smi)?|rocm|vram|tensorrt|(?:graphics?|video|amd) cards?)"
    R"(|geforce|[gr]tx ?a?\d{3,4}\w*|[avph]100s?|k80|titan ?(?:x|v|rtx)\w*|tensor ?cores?)"
    R"(|(?:distributed ?)?data ?parallel|ddp|fsdp)(?:$|[^\w/\\(=]))"};

// Pasted code and logs, which plain-text posts do not mark, and the lines of a template.
bool is_own_sentence(std::string_view line) {
  static const LazyRE2 pasted{
      R"(\w ?= ?\S|\w\(.*\)[:,]?$|\.cuda\(|^\W*(?:import|from|def|class|if|for|return|File|Traceback|python3?|pip3?|conda|sudo|export) |^\s*[#$|>\[]|^\W*\d{4}-\d\d-\d\d|\w\.(?:cc|py|cu|h|cpp):\d)"};
  static const LazyRE2 detail{R"(^[^:.?]{0,60}: ?.{0,70}$)"};
  return !RE2::PartialMatch(line, *pasted) && !RE2::PartialMatch(line, *detail) &&
         split(line, ' ').size() >= 4;
}

// A sentence that mentions GPUs weighs more when it also has a trouble or a wish that concerns them.
int weigh(std::string_view sentence) {
  static const LazyRE2 concern{
      R"((?i)\b(?:(?:multi(?:ple)?|two|several|more|all|both|second|single|one|\d+)[- ]?gpus?|gpu[- ](?:memory|ram|util\w*|usage|support|accel\w*|load)|vram|nvidia-smi)"
      R"(|(?:not|n't|cannot|unable to|fails? to|how (?:to|can i|do i)|possible to|way to) (?:\w+ ){0,3}(?:us(?:e|ing|ed)|detect\w*|recogni\w+|find|see|run\w*|work\w*|support\w*|utili\w+) (?:\w+ ){0,4}(?:gpus?|cuda))"
      R"(|(?:gpus?|cuda) (?:\w+ ){0,2}(?:not|n't)|can (?:i|we|you|it)|slow\w*|faster|speed\w*|compatib\w+|(?:only|but|fine|works?|well) (?:\w+ ){0,3}(?:on|with|in) (?:the )?cpu)\b)"};
  if (!RE2::PartialMatch(sentence, *gpu_word)) return 0;
  return RE2::PartialMatch(sentence, *concern) ? 2 : 1;
}

}  // namespace

GpuTalk gpu_talk(std::string_view title, const std::vector<Block>& blocks) {
  constexpr int enough = 3;
  constexpr std::size_t short_question = 400;
  if (RE2::PartialMatch(title, *gpu_word)) return GpuTalk::much;
  int weight = 0;
  std::size_t length = 0;
  for (const Block& block : blocks) {
    if (block.kind != BlockKind::prose) continue;
    length += block.text.size();
    if (!RE2::PartialMatch(block.text, *gpu_word)) continue;
    for (const std::string_view line : split(block.text, '\n')) {
      if (!is_own_sentence(trim(line))) continue;
      const std::string sentences = replace_all(replace_all(line, ". ", "\n"), "? ", "\n");
      for (const std::string_view sentence : split(sentences, '\n')) weight += weigh(sentence);
    }
  }
  if (weight >= 2 * enough || (weight >= enough - 1 && length <= short_question)) return GpuTalk::much;
  return weight >= enough ? GpuTalk::some : GpuTalk::passing;
}

}  // namespace cera
