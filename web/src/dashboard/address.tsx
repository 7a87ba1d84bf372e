// The address is the dashboard's only state, so that links and the back button work.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ThreadKey } from "./types";

/** An empty value removes its parameter. */
export type Changes = Record<string, string>;

/** These follow the reader from page to page. */
export const filterNames = ["source", "category", "since", "until", "family", "group", "only"];

export function parameter(name: string): string {
  return new URLSearchParams(location.search).get(name) ?? "";
}

function build(path: string, isKept: (name: string) => boolean, changes: Changes): string {
  const kept = [...new URLSearchParams(location.search)].filter(
    ([name]) => isKept(name) && !(name in changes),
  );
  const query = new URLSearchParams([...kept, ...Object.entries(changes)].filter(([, value]) => value));
  return query.toString() ? `${path}?${query}` : path;
}

/** Another page or an API route, with the present filters. */
export function filtered(path: string, changes: Changes = {}): string {
  return build(path, (name) => filterNames.includes(name), changes);
}

/** This page with some parameters changed, from its first page of results. */
export function changed(changes: Changes): string {
  return build(location.pathname, (name) => name !== "page", changes);
}

export function threadAddress({ source, thread_id }: ThreadKey): string {
  return filtered("/thread", { from: source, id: String(thread_id) });
}

export function go(address: string): void {
  if (address === location.pathname + location.search) return;
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Draws the component again whenever the address changes. */
export function useAddress(): void {
  const [, setAddress] = useState(location.href);
  useLayoutEffect(() => {
    const update = (): void => setAddress(location.href);
    addEventListener("popstate", update);
    return () => removeEventListener("popstate", update);
  }, []);
}

interface LinkProps {
  to: string;
  class?: string;
  isCurrent?: boolean;
  children: ComponentChildren;
}

export function Link({ to, isCurrent, children, ...rest }: LinkProps): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
    scrollTo(0, 0);
  };
  return (
    <a href={to} onClick={follow} aria-current={isCurrent ? "page" : undefined} {...rest}>
      {children}
    </a>
  );
}
