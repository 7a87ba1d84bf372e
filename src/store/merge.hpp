#pragma once

#include "store/threads.hpp"

// Adding to a store, inside the caller's transaction. Whatever the order in which copies of a thread come,
// the result is the same:
// - the thread's own fields come from the most detailed copy, and among those the latest;
// - posts merge by id, and the latest copy of each stays;
// - a copy that lists all posts removes those that only older copies have.

namespace cera {

enum class Change { added, updated, none };

Change merge_thread(Database& store, const Thread& thread);
// The same, but only if there is nothing to merge with, so that the store then has the thread exactly as it
// is.
std::optional<ThreadKey> add_if_new(Database& store, const Thread& thread);
// It waits in the store until its thread comes.
Change merge_post(Database& store, const LoosePost& loose);
void merge_category(Database& store, const Category& category);

}  // namespace cera
