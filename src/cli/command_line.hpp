#pragma once

#include "cli/command.hpp"

namespace cera {

inline constexpr int failure = 1;
inline constexpr int wrong_usage = 2;

inline constexpr const char* program_summary =
    "cera explains the logs of failed GPU jobs, and reports how long support threads stay unresolved.";

std::vector<Command> all_commands();
// What --help prints for a command, or with an empty name for the program.
std::string help_of(const std::string& name);
// Returns the exit status.
int run_command_line(int argc, char** argv);

}  // namespace cera
