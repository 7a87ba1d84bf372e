#include "server/api.hpp"

#include "server/pages.hpp"
#include "server/routes.hpp"

namespace cera {
namespace {

ApiResponse guarded(const std::function<ApiResponse()>& work) {
  try {
    return work();
  } catch (const HttpError& error) {
    return refuse(error.status, error.what());
  } catch (const UsageError& error) {
    return refuse(400, error.what());
  } catch (const std::exception& error) {
    return refuse(500, error.what());
  }
}

std::string key_of(const ApiRequest& request, const Snapshot& snapshot) {
  std::string key = std::to_string(snapshot.version) + request.path;
  for (const auto& [name, value] : request.parameters)
    key.append("&").append(name).append(std::to_string(value.size())).append("=").append(value);
  return key + "\n" + request.body;
}

}  // namespace

Api::Api(const std::string& store_path, const Workers& workers)
    : workers_{workers.catalog, workers.jobs}, store_(store_path, workers_) {
  store_.current();
}

ApiResponse Api::answer(const ApiRequest& request) {
  return guarded([&] {
    const std::string_view method = request.method == "HEAD" ? "GET" : std::string_view(request.method);
    const Route* const route = route_at(request.path);
    const std::string_view allowed = route == nullptr ? "GET" : route->method;
    if (method != allowed) return refuse(405, "this route takes " + std::string(allowed));
    if (route == nullptr) return page_at(request.path);

    const RouteContext context{store_.current(), &store_, &workers_};
    Parameters given(request);
    const RouteWork work = route->plan(request, given, context);
    given.finish();
    if (!route->is_slow) {
      const Turns::Turn turn(turns_);
      return work(context);
    }
    const auto ready = slow_.answer(key_of(request, *context.snapshot),
                                    [=] { return guarded([&] { return work(context); }); });
    return ready.value_or(ApiResponse{202, std::make_shared<const std::string>(R"({"status": "working"})")});
  });
}

}  // namespace cera
