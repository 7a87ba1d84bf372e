#include "diagnose/catalog.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/inputs.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "diagnose/triggers.hpp"

namespace cera {

namespace embedded {
std::string_view catalog_text();
}  // namespace embedded

namespace {

// Families of a team's own come before the built-in ones.
constexpr std::int64_t own_order = -10;

Error fault_at(const toml::source_region& place, std::string_view what) {
  return Error(
      fmt::format("{}, line {}: {}", place.path ? *place.path : "the catalog", place.begin.line, what));
}

// Reads a table's keys, and refuses any that nobody asked for: a misspelt key would otherwise do nothing.
class Fields {
 public:
  Fields(const toml::node& node, bool is_own) : table_(node.as_table()), is_own_(is_own) {
    if (table_ == nullptr) throw fault_at(node.source(), "a table is expected");
  }

  const toml::node* take(std::string_view key) {
    taken_.insert(key);
    return table_->get(key);
  }

  template <class T>
  void read(std::string_view key, T& value) {
    if (const toml::node* node = take(key)) value = exactly<T>(*node, key);
  }

  void read(std::string_view key, std::vector<std::string>& list) {
    if (table_->contains(key)) list.clear();
    for (const toml::node& item : items(key)) list.push_back(exactly<std::string>(item, key));
  }

  void add(std::string_view key, Wordings& wordings) {
    for (const toml::node& item : items(key)) {
      const auto text = exactly<std::string>(item, key);
      try {
        wordings.emplace_back(text);
        // The built-in patterns are checked by a test, which keeps start-up quick.
        if (is_own_ && !wordings.back().fault().empty()) throw Error(wordings.back().fault());
      } catch (const Error& error) {
        throw fault_at(item.source(), error.what());
      }
    }
  }

  void each_table(std::string_view key, const std::function<void(Fields&)>& visit) {
    for (const toml::node& item : items(key)) within(item, visit);
  }

  void within(const toml::node& node, const std::function<void(Fields&)>& visit) const {
    Fields inner(node, is_own_);
    visit(inner);
    inner.refuse_unknown_keys();
  }

  void refuse_unknown_keys() const {
    for (const auto& [key, node] : *table_) {
      if (!taken_.contains(key.str())) throw fault_at(node.source(), "unknown key " + in_quotes(key.str()));
    }
  }

  void require(bool holds, std::string_view what) const {
    if (!holds) throw fault_at(table_->source(), what);
  }

  bool is_own() const { return is_own_; }

 private:
  template <class T>
  static T exactly(const toml::node& node, std::string_view key) {
    if (auto value = node.value_exact<T>()) return std::move(*value);
    const char* kind = std::same_as<T, bool>          ? "true or false"
                       : std::same_as<T, std::string> ? "text"
                                                      : "a whole number";
    throw fault_at(node.source(), fmt::format("{} must hold {}", key, kind));
  }

  const toml::array& items(std::string_view key) {
    static const toml::array none;
    const toml::node* node = take(key);
    if (node != nullptr && !node->is_array())
      throw fault_at(node->source(), fmt::format("{} must be a list", key));
    return node != nullptr ? *node->as_array() : none;
  }

  const toml::table* table_;
  bool is_own_;
  std::set<std::string_view> taken_;
};

void read_advice(Fields& fields, Advice& advice) {
  fields.read("title", advice.title);
  fields.read("meaning", advice.meaning);
  fields.read("causes", advice.causes);
  fields.read("steps", advice.steps);
  fields.read("avoid", advice.avoid);
}

// An id that is already there is added to.
template <class Entry>
Entry& entry_for(Fields& fields, std::vector<Entry>& entries, Entry fresh) {
  fields.read("id", fresh.id);
  fields.require(!fresh.id.empty(), "id is missing");
  const auto held = std::ranges::find(entries, fresh.id, &Entry::id);
  return held != entries.end() ? *held : entries.emplace_back(std::move(fresh));
}

void read_family(Fields& fields, Catalog& catalog) {
  Family& family = entry_for(fields, catalog.families, Family{.order = fields.is_own() ? own_order : 0});
  fields.read("gpu", family.gpu);
  fields.read("order", family.order);
  fields.read("outranks", family.outranks);
  fields.read("because", family.because);
  fields.read("warns", family.warns);
  fields.read("poisons", family.poisons);
  fields.add("unless", family.unless);
  read_advice(fields, family.advice);
  if (const toml::node* wordings = fields.take("wordings")) {
    fields.require(wordings->is_table(), "wordings needs a kind, as in wordings.error = [\"...\"]");
    fields.within(*wordings, [&](Fields& kinds) {
      for (std::size_t weight = 0; weight < weight_names.size(); ++weight)
        kinds.add(weight_names[weight], family.wordings[weight]);
    });
  }
  fields.each_table("case", [&](Fields& inner) {
    Case& known = entry_for(inner, family.cases, Case{});
    inner.add("when", known.when);
    read_advice(inner, known.advice);
  });
  fields.refuse_unknown_keys();
  fields.require(!family.advice.title.empty() && !family.advice.steps.empty(),
                 "a new family needs a title and steps");
  fields.require(family.id == "other" || !std::ranges::all_of(family.wordings, &Wordings::empty),
                 "a new family needs wordings.error");
}

void read_status(Fields& fields, Catalog& catalog) {
  CudaStatus& status = catalog.statuses.emplace_back(CudaStatus{.family = "cuda.other"});
  fields.read("code", status.code);
  fields.read("name", status.name);
  fields.read("driver", status.driver_name);
  fields.read("family", status.family);
  fields.read("text", status.text);
  fields.read("meaning", status.meaning);
  fields.require(!status.name.empty() && !status.text.empty(), "a status needs a name and a text");
}

void add_document(Catalog& catalog, std::string_view text, const std::string& path, bool is_own) {
  toml::table document;
  try {
    document = toml::parse(text, path);
  } catch (const toml::parse_error& error) {
    throw fault_at(error.source(), error.description());
  }
  Fields top(document, is_own);
  top.each_table("family", [&](Fields& fields) { read_family(fields, catalog); });
  top.each_table("statuses", [&](Fields& fields) {
    fields.each_table("list", [&](Fields& status) { read_status(status, catalog); });
  });
  top.each_table("noise", [&](Fields& fields) {
    fields.add("notice", catalog.noise.notice);
    fields.add("wrapper", catalog.noise.wrapper);
    fields.add("teardown", catalog.noise.teardown);
    fields.add("peer", catalog.noise.peer);
  });
  top.refuse_unknown_keys();
  catalog.hash = hash_pair(catalog.hash, hash_text(text));
}

Catalog load_catalog(const std::set<std::string>& own_files) {
  Catalog catalog;
  add_document(catalog, embedded::catalog_text(), "the built-in catalog", false);
  for (const std::string& path : own_files) {
    visit_input(
        path, {[&](const std::string& /*name*/, Stream& text) {
                 add_document(catalog, text.peek(SIZE_MAX), path, true);
               },
               [](const std::string& name, const std::string& cause) { throw Error(name + ": " + cause); }});
  }
  std::ranges::stable_sort(catalog.families, {}, &Family::order);
  for (const CudaStatus& status : catalog.statuses) catalog.family(status.family);
  catalog.triggers = std::make_shared<Triggers>(catalog);
  return catalog;
}

}  // namespace

const Family& Catalog::family(std::string_view id) const {
  const auto found = std::ranges::find(families, id, &Family::id);
  if (found == families.end()) throw Error("the catalog has no family " + in_quotes(id));
  return *found;
}

const Catalog& builtin_catalog() {
  static const Catalog catalog = load_catalog({});
  return catalog;
}

Catalog extended_catalog(const std::string& folder) {
  std::error_code error;
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".toml") files.insert(entry.path());
  }
  if (error) throw Error("cannot read the catalog folder " + folder + ": " + error.message());
  if (files.empty()) throw Error("the catalog folder " + folder + " holds no .toml file");
  return load_catalog(files);
}

}  // namespace cera
