#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace cera {

struct Ending {
  int exit_code = 0;
  // The signal that ended it, or 0.
  int signal = 0;
  // Someone asked it to stop, as with Ctrl-C.
  bool was_stopped = false;
  bool was_started = true;
};

// Runs a command as if cera were not there, and shows `overhear` what it prints on each of up to two
// channels.
// - It inherits standard input, the process group and the controlling terminal.
// - An output that is a terminal stays one, through a pseudo-terminal of the same size.
// - Signals that are sent to cera are passed on.
// A command that cannot be started is reported on stderr, and ends with 127 or 126, as in a shell.
Ending relay_command(const std::vector<std::string>& command,
                     const std::function<void(std::size_t channel, std::string_view bytes)>& overhear);

// Ends this process by the same signal, so that the caller sees what it would have seen.
void die_by(int signal);

}  // namespace cera
