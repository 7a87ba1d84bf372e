#include "server/mcp.hpp"

#include <unistd.h>

#include "base/stream.hpp"
#include "cli/options.hpp"
#include "cli/terminal.hpp"

namespace cera {
namespace {

struct McpJob {
  StoreChoice store;
  CatalogChoice catalog;
};

}  // namespace

Command mcp_command() {
  const auto job = std::make_shared<McpJob>();
  return {
      "mcp",
      "Serve explain, search and errors to a coding agent, by the Model Context Protocol",
      "  cera mcp\n  cera mcp --db team.db",
      {job->store.option(), job->catalog.option()},
      [job] {
        if (::isatty(STDIN_FILENO) == 1)
          print_message("This command is for an agent to start. It reads JSON-RPC from standard input.\n");
        Stream input = Stream::of_descriptor(STDIN_FILENO);
        serve_mcp(input, print_data, {job->store.path(), {job->catalog.get(), default_jobs()}});
        return 0;
      }};
}

}  // namespace cera
