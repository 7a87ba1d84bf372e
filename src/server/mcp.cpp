#include "server/mcp.hpp"

#include "base/text.hpp"
#include "base/version.hpp"
#include "base/wording.hpp"
#include "server/mcp_tools.hpp"

namespace cera {
namespace {

constexpr std::size_t max_message_bytes = std::size_t{64} << 20U;

// JSON-RPC's codes.
enum class Fault {
  not_json = -32700,
  not_a_request = -32600,
  no_such_method = -32601,
  bad_parameters = -32602
};

Output refusal(const Output& id, Fault fault, const std::string& message) {
  return {
      {"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", static_cast<int>(fault)}, {"message", message}}}};
}

Output greeting(Json parameters) {
  const std::string asked = parameters["protocolVersion"].text();
  return {{"protocolVersion",
           is_one_of(asked, {"2024-11-05", "2025-03-26", "2025-06-18"}) ? asked : "2025-11-25"},
          {"capabilities", {{"tools", Output::object()}}},
          {"serverInfo", {{"name", "cera"}, {"version", version()}}},
          {"instructions",
           std::string("When a GPU or PyTorch job fails, give its log to explain. ") + quotation_notice}};
}

// Null for a notification, which gets no answer.
Output answer(Json message, const ToolContext& context) {
  const Json own_id = message["id"];
  const Output id = own_id.string() ? Output(own_id.text()) : Output(own_id.integer());
  if (!message["method"].string()) return refusal(id, Fault::not_a_request, "a request needs a method");
  if (!own_id.exists()) return nullptr;

  const auto result = [&](const Output& value) {
    return Output{{"jsonrpc", "2.0"}, {"id", id}, {"result", value}};
  };
  const std::string method = message["method"].text();
  const Json parameters = message["params"];
  if (method == "initialize") return result(greeting(parameters));
  if (method == "ping") return result(Output::object());
  if (method == "tools/list") return result({{"tools", describe_tools()}});
  if (method != "tools/call") return refusal(id, Fault::no_such_method, in_quotes(method) + " is no method");
  const std::string name = parameters["name"].text();
  const std::optional<Output> called = call_tool(name, parameters["arguments"], context);
  return called ? result(*called) : refusal(id, Fault::bad_parameters, in_quotes(name) + " is no tool");
}

Output answer_line(std::string_view line, const ToolContext& context) {
  JsonParser parser;
  Json message;
  try {
    message = parser.parse(line);
  } catch (const Error& error) {
    return refusal(nullptr, Fault::not_json, error.what());
  }
  if (message.items().empty()) return answer(message, context);
  // Only the protocol of 2025-03-26 has batches.
  Output answers;
  for (const Json one : message.items()) {
    if (Output own = answer(one, context); !own.is_null()) answers.push_back(std::move(own));
  }
  return answers;
}

}  // namespace

void serve_mcp(Stream& input, const std::function<void(std::string_view)>& send, const ToolContext& context) {
  for (std::string_view line; !(line = input.next_line(max_message_bytes)).empty();) {
    Output reply;
    if (line.size() >= max_message_bytes) {
      while (!line.empty() && !line.ends_with('\n')) line = input.next_line(Stream::chunk_size);
      reply = refusal(nullptr, Fault::not_a_request, "a message is over 64 MB. Give explain a path");
    } else if (!trim(line).empty()) {
      reply = answer_line(line, context);
    }
    if (!reply.is_null()) send(json_text(reply, -1));
  }
}

}  // namespace cera
