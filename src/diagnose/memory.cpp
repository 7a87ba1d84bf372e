#include "diagnose/memory.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "diagnose/wording.hpp"

namespace cera {
namespace {

constexpr double gibibyte = 1 << 30;
// What a CUDA context and its libraries take, at most, outside PyTorch's allocator.
constexpr double context_size = 1.5 * gibibyte;

// Every size that stands where `pattern` has "#". The text is squeezed, because rich wraps even between a
// number and its unit.
std::vector<double> sizes_in(std::string_view squeezed, std::string_view pattern) {
  const RE2 expression(replace_all(pattern, "#", R"((\d+(?:\.\d+)?)(?:([kmgtpe])i?b|bytes?))"));
  re2::StringPiece rest(squeezed);
  std::vector<double> sizes;
  double amount = 0;
  for (std::string unit; RE2::FindAndConsume(&rest, expression, &amount, &unit);) {
    sizes.push_back(amount * std::pow(1024, unit.empty() ? 0 : std::string_view("kmgtpe").find(unit) + 1));
  }
  return sizes;
}

std::string size_words(double bytes) {
  if (bytes >= gibibyte) return fmt::format("{:.2f} GiB", bytes / gibibyte);
  return bytes == 0 ? "nothing"
                    : fmt::format("{:.{}f} MiB", bytes / (1 << 20), bytes < 10 * (1 << 20) ? 1 : 0);
}

// Some versions list every process without saying which is this one: it is the smallest that can hold what
// PyTorch has reserved.
void split_processes(std::vector<double> listed, MemoryFacts& memory) {
  if (listed.empty()) return;
  std::ranges::sort(listed);
  if (!memory.this_process) {
    const auto own =
        std::ranges::lower_bound(listed, 0.99 * (memory.allocated.value_or(0) + memory.cached.value_or(0)));
    if (own != listed.end()) {
      memory.this_process = *own;
      listed.erase(own);
    }
  }
  memory.other_processes = 0;
  for (const double size : listed) *memory.other_processes += size;
}

Reasoning weigh(const MemoryFacts& memory) {
  const double requested = *memory.requested;
  const double capacity = *memory.capacity;
  const double allocated = *memory.allocated;
  const double cached = memory.cached.value_or(0);
  const double free = memory.free.value_or(0);
  const double outside = memory.free ? std::max(0.0, capacity - free - allocated - cached) : 0;
  const double own_overhead =
      memory.this_process ? std::max(0.0, *memory.this_process - allocated - cached) : 0;
  const double others = memory.this_process ? outside - own_overhead : outside;
  const double usual_overhead = std::min(context_size, 0.3 * capacity);
  const double shortfall = requested - free;
  const double substantial = 0.15 * capacity;

  if (memory.allowed && allocated + cached + requested > *memory.allowed && requested <= free) {
    return {"memory_cap",
            {fmt::format("The card has {} free, but this process is capped at {}.", size_words(free),
                         size_words(*memory.allowed))}};
  }
  if (const double foreign = others - (memory.this_process ? 0 : usual_overhead);
      foreign >= substantial && foreign >= shortfall && foreign > cached) {
    const bool is_listed = memory.other_processes >= substantial;
    return {"other_process",
            {fmt::format(
                "{} {}, while this one's tensors take only {} of the card's {}.",
                is_listed ? "Other processes hold" : "Something else, most likely another process, holds",
                size_words(is_listed ? *memory.other_processes : others), size_words(allocated),
                size_words(capacity))}};
  }
  if (own_overhead - usual_overhead >= std::max({substantial, shortfall, cached})) {
    return {"outside_allocator",
            {fmt::format("This process holds {}, and only {} of that is PyTorch's.",
                         size_words(*memory.this_process), size_words(allocated + cached))}};
  }
  if (cached + free >= requested && cached >= 0.1 * capacity && allocated + cached <= capacity) {
    return {"fragmentation",
            {fmt::format(
                "PyTorch holds {} that is reserved but unused, yet no piece of it fits the {} asked for.",
                size_words(cached), size_words(requested))}};
  }
  if (requested >= 0.5 * capacity && requested > allocated) {
    return {"oversized_request",
            {fmt::format("One tensor alone asks for {} of the card's {}, beside {} in use.",
                         size_words(requested), size_words(capacity), size_words(allocated))}};
  }
  if (allocated > capacity) {
    return {
        "full_card",
        {fmt::format(
            "Tensors take {}, more than the card's {}, so the driver is already spilling into main memory.",
            size_words(allocated), size_words(capacity))}};
  }
  if (allocated + cached + requested < 0.5 * capacity && requested <= free) {
    return {"",
            {fmt::format("The card reports {} free, more than the {} asked for, so its own memory is not "
                         "what ran out. Check main memory, and on Windows the page file.",
                         size_words(free), size_words(requested))}};
  }
  return {"full_card",
          {fmt::format("Your tensors take {} of the card's {}, and {} more did not fit.",
                       size_words(allocated), size_words(capacity), size_words(requested))}};
}

}  // namespace

MemoryFacts read_memory(std::string_view message) {
  const std::string squeezed = SearchText(message).squeezed;
  const auto first_of = [&](std::initializer_list<std::string_view> patterns) -> std::optional<double> {
    for (const std::string_view pattern : patterns) {
      if (const std::vector<double> sizes = sizes_in(squeezed, pattern); !sizes.empty()) return sizes.front();
    }
    return std::nullopt;
  };
  MemoryFacts memory{
      .requested = first_of({"triedtoallocate(?:morethan)?#", "requested:#"}),
      .capacity = first_of({"totalcapaci?tyof#", ";#totalcapacity", "devicelimit:#"}),
      .free = first_of({"ofwhich#isfree", ";#free", R"(free\(accordingtocuda\):#)"}),
      .allocated = first_of({"allocatedmemory#isallocated", ";#alreadyallocated", "currentlyallocated:#"}),
      .cached = first_of({"#isreservedbypytorchbutunallocated", ";#cached"}),
      .this_process = first_of({"thisprocesshas#memory"}),
      .allowed = first_of({"[;.]#allowed"})};
  if (const auto reserved = first_of({";#reservedintotal"}); reserved && memory.allocated)
    memory.cached = std::max(0.0, *reserved - *memory.allocated);
  // A known fault prints this process's share as 17179869184 GiB.
  if (memory.this_process > memory.capacity) memory.this_process.reset();
  std::vector<double> listed = sizes_in(squeezed, R"(process\d+has#memory)");
  std::erase_if(listed, [&](double size) { return size > memory.capacity; });
  split_processes(std::move(listed), memory);
  return memory;
}

Reasoning reason_about_memory(const MemoryFacts& memory) {
  if (!memory.requested || !memory.capacity) return {};
  if (memory.requested > memory.capacity) {
    return {"oversized_request",
            {fmt::format("One tensor alone asks for {}, more than the whole card's {}.",
                         size_words(*memory.requested), size_words(*memory.capacity))}};
  }
  return memory.allocated ? weigh(memory) : Reasoning{};
}

}  // namespace cera
