#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cera {

// What a log, or pasted collect_env or nvidia-smi output, says of the machine. Empty is unknown.
// Three things go by the name of "CUDA version", and are kept apart.
struct Environment {
  std::string pytorch;
  // The CUDA runtime that PyTorch was built with, and brings along.
  std::string pytorch_cuda;
  std::string driver;
  // The newest CUDA that the driver supports, which is what nvidia-smi shows.
  std::string driver_cuda;
  // The toolkit that is installed for compiling.
  std::string nvcc;
  std::string python;
  std::vector<std::string> cards;
  // As 86 for sm_86, or 0.
  int capability = 0;
  // What the build has code for, as "sm_86" or "compute_90".
  std::vector<std::string> architectures;
};

// Every raw line that read_environment can learn from matches this.
inline constexpr std::string_view environment_trigger =
    R"([Vv]ersion|torch\W{0,3}\d\.\d|torch  +\d|\+c(?:u\d|pu)|CUDA used|[Cc]apabilit|compilation tools|NVIDIA|GeForce|Tesla|Quadro|TITAN|GPU \d+: |python\d\.\d)";

void read_environment(std::string_view line, Environment& environment);

// The compute capability of a card by its name, as 86 for 8.6; 0 if it is not known.
int capability_of(std::string_view card);

}  // namespace cera
