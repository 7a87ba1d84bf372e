import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { countOf } from "../format";
import { filtered, Link, useAddress } from "./address";
import { ask, useApi } from "./api";
import { Filters } from "./Filters";
import { Data, Effects, Overview } from "./pages/Analyses";
import { Errors, FamilyPage } from "./pages/Errors";
import { Explain } from "./pages/Explain";
import { Predict } from "./pages/Predict";
import { Thread } from "./pages/Thread";
import { Threads } from "./pages/Threads";
import { TriagePage } from "./pages/Triage";
import { EmptyStore, Loaded, Title } from "./States";
import type { PageProps, Store } from "./types";

type View = (props: PageProps) => JSX.Element;

const tabs: { path: string; name: string; View: View }[] = [
  { path: "/", name: "Overview", View: Overview },
  { path: "/errors", name: "Errors", View: Errors },
  { path: "/explain", name: "Explain", View: Explain },
  { path: "/threads", name: "Threads", View: Threads },
  { path: "/effects", name: "Effects", View: Effects },
  { path: "/predict", name: "Predict", View: Predict },
  { path: "/triage", name: "Triage", View: TriagePage },
  { path: "/data", name: "Data", View: Data },
];

function NoPage(): JSX.Element {
  return (
    <div class="state">
      <Title>There is no such page</Title>
      <Link to="/">Go to the overview</Link>
    </div>
  );
}

function pageAt(path: string): { tab?: string; View: View } {
  if (path.startsWith("/errors/")) return { tab: "/errors", View: FamilyPage };
  if (path === "/thread") return { tab: "/threads", View: Thread };
  return { tab: path, View: tabs.find((tab) => tab.path === path)?.View ?? NoPage };
}

/** The store as it is now, since an import may run at any time. */
function useLatest(first: Store): Store {
  const [store, setStore] = useState(first);
  useEffect(() => {
    const look = async (): Promise<void> => {
      const { data } = document.hidden ? { data: null } : await ask<Store>("/api/store");
      if (data && data.threads !== store.threads) setStore(data);
    };
    const timer = setInterval(() => void look(), store.threads === 0 ? 1000 : 10_000);
    return () => clearInterval(timer);
  }, [store]);
  return store;
}

function Page({ first }: { first: Store }): JSX.Element {
  const store = useLatest(first);
  const { View } = pageAt(location.pathname);
  const needsThreads = View !== Explain && View !== FamilyPage && View !== NoPage;
  if (store.threads === 0 && needsThreads) return <EmptyStore />;
  return (
    <>
      {store.threads > 0 && View !== Thread && View !== NoPage && <Filters store={store} />}
      <View key={location.pathname} store={store} />
      <p class="foot">
        The store holds {countOf(store.threads, "thread")} from {countOf(store.sources.length, "source")}.
        Scripts can ask the same <a href="/api/openapi.json">API</a>.
      </p>
    </>
  );
}

export function Dashboard(): JSX.Element {
  useAddress();
  const store = useApi<Store>("/api/store");
  const main = useRef<HTMLElement>(null);
  const lastPath = useRef(location.pathname);
  // A keyboard or a screen reader goes on from the new page, as after a real page load.
  useEffect(() => {
    if (lastPath.current !== location.pathname) main.current?.focus({ preventScroll: true });
    lastPath.current = location.pathname;
  });
  const { tab } = pageAt(location.pathname);
  return (
    <>
      <header class="top">
        <button type="button" class="button skip" onClick={() => main.current?.focus()}>
          Skip to the page
        </button>
        <span class="brand">cera</span>
        <nav aria-label="Pages">
          {tabs.map(({ path, name }) => (
            <Link to={filtered(path)} isCurrent={path === tab}>
              {name}
            </Link>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        <Loaded answer={store}>{(first) => <Page first={first} />}</Loaded>
      </main>
    </>
  );
}
