#include "thread/thread_json.hpp"

#include <nlohmann/json.hpp>

#include "thread/fields.hpp"

namespace cera {
namespace {

using Output = nlohmann::ordered_json;

constexpr int format_version = 1;

template <class T>
Output encode(const T& value) {
  if constexpr (std::same_as<T, Time>) {
    return format_time(value);
  } else if constexpr (NamedEnum<T>) {
    return name_of(value);
  } else {
    return value;
  }
}

template <class T>
Output encode(const std::optional<T>& value) {
  return value ? encode(*value) : Output();
}

Output encode_fields(const auto& record, Output object = Output::object()) {
  for_each_field(record, [&](const char* name, const auto& field) { object[name] = encode(field); });
  return object;
}

std::string one_line(const Output& json) {
  return json.dump(-1, ' ', false, Output::error_handler_t::replace);
}

template <class T>
std::optional<T> decode(Json json) {
  if constexpr (std::same_as<T, bool>) {
    return json.boolean();
  } else if constexpr (std::same_as<T, std::int64_t>) {
    return json.integer();
  } else if constexpr (std::same_as<T, Labels>) {
    return labels_from_json(json);
  } else if constexpr (std::same_as<T, Reactions>) {
    return reactions_from_json(json);
  } else if constexpr (std::same_as<T, Time>) {
    return parse_iso_time(json.text());
  } else if constexpr (NamedEnum<T>) {
    return json.string() ? std::optional(enum_named<T>(json.text())) : std::nullopt;
  } else {
    return json.string() ? std::optional(json.text()) : std::nullopt;
  }
}

template <class T>
void read_field(Json object, const char* name, T& field) {
  auto value = decode<T>(object[name]);
  if (!value) throw Error(std::string(name) + " is missing or of the wrong type");
  field = std::move(*value);
}

template <class T>
void read_field(Json object, const char* name, std::optional<T>& field) {
  field = decode<T>(object[name]);
}

void read_fields(Json object, auto& record) {
  for_each_field(record, [&](const char* name, auto& field) { read_field(object, name, field); });
}

}  // namespace

std::string to_json_text(const Thread& thread, const std::string& category_name) {
  Output json = encode_fields(thread, {{"cera_thread", format_version},
                                       {"source", thread.source.name},
                                       {"source_kind", name_of(thread.source.kind)}});
  if (!category_name.empty()) json["category_name"] = category_name;
  if (thread.given) json["given"] = encode_fields(*thread.given);
  json["lists_all_posts"] = thread.lists_all_posts;
  Output& posts = json["posts"] = Output::array();
  for (const Post& post : thread.posts) posts.push_back(encode_fields(post));
  return one_line(json);
}

std::string to_json_text(const Labels& labels) { return one_line(labels); }
std::string to_json_text(const Reactions& reactions) { return one_line(reactions); }

Thread thread_from_json(Json json) {
  if (json["cera_thread"].integer() != format_version) throw Error("written by a newer cera");
  Thread thread;
  read_field(json, "source", thread.source.name);
  read_field(json, "source_kind", thread.source.kind);
  read_fields(json, thread);
  if (json.has("given")) read_fields(json["given"], thread.given.emplace());
  thread.lists_all_posts = json["lists_all_posts"].is_true();
  for (const Json post : json["posts"].items()) read_fields(post, thread.posts.emplace_back());
  sort_posts(thread);
  return thread;
}

Labels labels_from_json(Json json) {
  Labels labels;
  for (const Json label : json.items())
    labels.push_back(label.is_object() ? label["name"].text() : label.text());
  return labels;
}

Reactions reactions_from_json(Json json) {
  Reactions reactions;
  for (const auto& [name, count] : json.members()) {
    if (count.integer().value_or(0) != 0) reactions.emplace(name, *count.integer());
  }
  return reactions;
}

}  // namespace cera
