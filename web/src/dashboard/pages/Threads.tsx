import type { JSX } from "preact";
import { count, countOf } from "../../format";
import { Choice } from "../../ui/Choice";
import { changed, filtered, go, Link, parameter } from "../address";
import { useApi } from "../api";
import { Facts, Marked, outcomeNames, rowFacts, ThreadTitle } from "../cards";
import { Explorer } from "../Explorer";
import { type Options, Setting } from "../Fields";
import { Loaded, Nothing, Title } from "../States";
import type { PageProps, ThreadList } from "../types";

const pageSize = 20;

function Pager({ total }: { total: number }): JSX.Element {
  const page = Number(parameter("page") || 1);
  const pages = Math.ceil(total / pageSize);
  return (
    <nav class="pager" aria-label="Pages of threads">
      {page > 1 && (
        <Link class="button" to={changed({ page: String(Math.min(page - 1, pages)) })}>
          Previous
        </Link>
      )}
      <span class="quiet">
        Page {count(page)} of {count(pages)}
      </span>
      {page < pages && (
        <Link class="button" to={changed({ page: String(page + 1) })}>
          Next
        </Link>
      )}
    </nav>
  );
}

function List({ url }: { url: string }): JSX.Element {
  return (
    <Loaded answer={useApi<ThreadList>(url)}>
      {({ total, partial, threads }) =>
        total === 0 ? (
          <Nothing title="No thread matches">Try fewer words, or wider filters.</Nothing>
        ) : (
          <>
            <p class="quiet" role="status">
              {partial && "No thread has all of these words, so these have some: "}
              {countOf(total, "thread")}
            </p>
            <ul class="cards">
              {threads.map((thread) => (
                <li>
                  <ThreadTitle thread={thread} parts={thread.title_parts} />
                  {thread.excerpt_parts.length > 1 && (
                    <p class="excerpt">
                      <Marked parts={thread.excerpt_parts} />
                    </p>
                  )}
                  <Facts
                    facts={[...rowFacts(thread), thread.error_family !== "other" && thread.error_family]}
                  />
                </li>
              ))}
            </ul>
            <Pager total={total} />
          </>
        )
      }
    </Loaded>
  );
}

export function Threads({ store }: PageProps): JSX.Element {
  const query = { q: parameter("q"), outcome: parameter("outcome"), sort: parameter("sort") };
  const orders: Options = [
    ["relevance", "Best match"],
    ["newest", "Newest"],
    ["oldest", "Oldest"],
    ["longest_wait", "Longest wait"],
    ["fastest", "Fastest resolved"],
    ["most_viewed", "Most viewed"],
  ];
  const offered = orders.filter(
    ([order]) => (order !== "relevance" || query.q) && (order !== "most_viewed" || store.has_views),
  );
  const search = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    go(changed({ q: String(new FormData(event.currentTarget).get("q")).trim(), sort: "" }));
  };
  return (
    <>
      <Title>Threads</Title>
      <form class="fields" role="search" onSubmit={search}>
        <label class="field search">
          <span>Words, or a pasted error</span>
          <input key={query.q} type="search" name="q" maxLength={800} defaultValue={query.q} />
        </label>
        <button class="button main">Search</button>
        <Setting name="outcome" label="Outcome" options={[["", "Any"], ...Object.entries(outcomeNames)]} />
        <Setting name="sort" label="Order" options={offered} otherwise={query.q ? "relevance" : "newest"} />
      </form>
      <div class="fields apart">
        <Choice
          label="View"
          options={[
            ["", "List"],
            ["scatter", "Scatter"],
          ]}
          value={parameter("view")}
          onChange={(view) => go(changed({ view }))}
        />
        <a href={filtered("/api/threads.csv", query)} download>
          Download as CSV
        </a>
      </div>
      {parameter("view") === "scatter" ? (
        <Explorer store={store} url={filtered("/api/points", query)} />
      ) : (
        <List
          url={filtered("/api/threads", { ...query, page: parameter("page"), limit: String(pageSize) })}
        />
      )}
    </>
  );
}
