#include "cli/relay.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/stream.hpp"
#include "cli/terminal.hpp"

namespace cera {
namespace {

using Overhear = std::function<void(std::size_t, std::string_view)>;

constexpr std::array stopping_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

struct Channel {
  // Ours, where the bytes go.
  int target = -1;
  Descriptor reading;
  Descriptor writing;
};

void copy_window_size(const Channel& channel) {
  winsize size{};
  if (::ioctl(channel.target, TIOCGWINSZ, &size) == 0) ::ioctl(channel.reading.get(), TIOCSWINSZ, &size);
}

Channel open_channel(int target) {
  std::array<int, 2> ends{};
  termios modes{};
  const bool is_terminal = ::tcgetattr(target, &modes) == 0;
  // The real terminal turns "\n" into "\r\n"; doing so here too would change the bytes.
  modes.c_oflag &= ~static_cast<tcflag_t>(OPOST);
  if (!(is_terminal && ::openpty(ends.data(), &ends[1], nullptr, &modes, nullptr) == 0) &&
      ::pipe(ends.data()) != 0) {
    throw system_error("cannot open a pipe");
  }
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  Channel channel{target, Descriptor(ends[0]), Descriptor(ends[1])};
  copy_window_size(channel);
  return channel;
}

// Where both outputs go to one place they share a channel, which keeps their order.
std::vector<Channel> open_channels() {
  struct stat out{};
  struct stat err{};
  const bool is_shared = ::fstat(STDOUT_FILENO, &out) == 0 && ::fstat(STDERR_FILENO, &err) == 0 &&
                         out.st_dev == err.st_dev && out.st_ino == err.st_ino;
  std::vector<Channel> channels;
  channels.push_back(open_channel(STDOUT_FILENO));
  if (!is_shared) channels.push_back(open_channel(STDERR_FILENO));
  return channels;
}

[[noreturn]] void become(std::vector<std::string> command, const std::vector<Channel>& channels,
                         const sigset_t& mask, int failure_pipe) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  ::dup2(channels.front().writing.get(), STDOUT_FILENO);
  ::dup2(channels.back().writing.get(), STDERR_FILENO);
  std::signal(SIGXFSZ, SIG_DFL);
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);
  ::execvp(arguments[0], arguments.data());
  const int status = errno == ENOENT ? 127 : 126;
  print_error(system_error("cannot run " + command[0]).what());
  write_all(failure_pipe, "!");
  ::_exit(status);
}

// Closing a channel whose reader has gone gives the command its own SIGPIPE.
void pump(Channel& channel, std::size_t index, const Overhear& overhear) {
  std::array<char, Stream::chunk_size> buffer;
  const ssize_t count = ::read(channel.reading.get(), buffer.data(), buffer.size());
  if (count < 0 && errno == EINTR) return;
  const std::string_view bytes(buffer.data(), std::max<ssize_t>(count, 0));
  if (bytes.empty() || !write_all(channel.target, bytes)) channel.reading = Descriptor();
  overhear(index, bytes);
}

// Waits for output or for `signals`, and copies the output. Returns whether there was any.
bool pump_ready(std::vector<Channel>& channels, int signals, int timeout_ms, const Overhear& overhear) {
  std::vector<pollfd> waiting;
  waiting.reserve(channels.size() + 1);
  for (const Channel& channel : channels) waiting.push_back({channel.reading.get(), POLLIN, 0});
  waiting.push_back({signals, POLLIN, 0});
  if (::poll(waiting.data(), waiting.size(), timeout_ms) <= 0) return false;
  for (std::size_t index = 0; index < channels.size(); ++index) {
    if (waiting[index].revents != 0) pump(channels[index], index, overhear);
  }
  return true;
}

bool any_open(const std::vector<Channel>& channels) {
  return std::ranges::any_of(channels, [](const Channel& channel) { return channel.reading.get() >= 0; });
}

void pass_signals(int signals, pid_t child, const std::vector<Channel>& channels, Ending& ending) {
  for (signalfd_siginfo info{}; ::read(signals, &info, sizeof(info)) == sizeof(info);) {
    const auto signal = static_cast<int>(info.ssi_signo);
    if (signal == SIGCHLD || signal == SIGPIPE) continue;
    if (signal == SIGWINCH) std::ranges::for_each(channels, copy_window_size);
    ending.was_stopped |= std::ranges::count(stopping_signals, signal) > 0;
    // The terminal signals the whole group, so the command has that one already. A hang-up goes to the
    // session's leader only.
    const bool has_it =
        info.ssi_code == SI_KERNEL && signal != SIGWINCH && !(signal == SIGHUP && ::getsid(0) == ::getpid());
    if (child > 0 && !has_it && static_cast<pid_t>(info.ssi_pid) != child) ::kill(child, signal);
  }
}

// What the command left running may print later. A process of its own carries that, so that we can end.
void drain(std::vector<Channel>& channels, const sigset_t& mask, const Overhear& overhear) {
  constexpr int quiet_ms = 50;
  constexpr int max_reads = 64;
  for (int reads = 0; reads < max_reads && any_open(channels) && pump_ready(channels, -1, quiet_ms, overhear);
       ++reads) {
  }
  if (!any_open(channels) || ::fork() != 0) return;
  ::sigprocmask(SIG_SETMASK, &mask, nullptr);
  while (any_open(channels)) pump_ready(channels, -1, -1, [](std::size_t, std::string_view) {});
  ::_exit(0);
}

}  // namespace

Ending relay_command(const std::vector<std::string>& command, const Overhear& overhear) {
  sigset_t watched;
  sigset_t inherited;
  sigemptyset(&watched);
  for (const int signal : stopping_signals) sigaddset(&watched, signal);
  for (const int signal : {SIGUSR1, SIGUSR2, SIGALRM, SIGWINCH, SIGCHLD, SIGPIPE})
    sigaddset(&watched, signal);
  std::signal(SIGCHLD, SIG_DFL);
  ::sigprocmask(SIG_BLOCK, &watched, &inherited);
  const Descriptor signals(::signalfd(-1, &watched, SFD_CLOEXEC | SFD_NONBLOCK));
  std::vector<Channel> channels = open_channels();
  // It closes without a byte when the command starts.
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw system_error("cannot open a pipe");
  Channel start{.reading = Descriptor(ends[0]), .writing = Descriptor(ends[1])};
  const pid_t parent = ::getpid();
  const pid_t child = signals.get() < 0 ? -1 : ::fork();
  if (child < 0) throw system_error("cannot start " + command.front());
  if (child == 0) {
    // SIGKILL cannot be passed on in any other way.
    if (::prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && ::getppid() != parent) ::_exit(1);
    become(command, channels, inherited, start.writing.get());
  }
  for (Channel& channel : channels) channel.writing = Descriptor();
  start.writing = Descriptor();

  char failed = 0;
  Ending ending{.was_started = ::read(start.reading.get(), &failed, 1) != 1};
  int status = 0;
  while (::waitpid(child, &status, WNOHANG) == 0) {
    pump_ready(channels, signals.get(), -1, overhear);
    pass_signals(signals.get(), child, channels, ending);
  }
  drain(channels, inherited, overhear);
  pass_signals(signals.get(), 0, channels, ending);
  // Explaining can take a while, and Ctrl-C must end that.
  sigset_t stopping;
  sigemptyset(&stopping);
  for (const int signal : stopping_signals) sigaddset(&stopping, signal);
  if (!ending.was_stopped) ::sigprocmask(SIG_UNBLOCK, &stopping, nullptr);
  ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  ending.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + ending.signal;
  return ending;
}

void die_by(int signal) {
  // The command has left its own core file, if any.
  ::prctl(PR_SET_DUMPABLE, 0);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  std::signal(signal, SIG_DFL);
  ::sigprocmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
}

}  // namespace cera
