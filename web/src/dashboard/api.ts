import { useEffect, useState } from "preact/hooks";

interface Failure {
  /** 0 if no answer came. */
  status: number;
  message: string;
}

export interface Answer<Data> {
  /** While a new answer loads, this is the one before. */
  data?: Data;
  failure?: Failure;
  isLoading: boolean;
  retry: () => void;
}

type Result<Data> = Pick<Answer<Data>, "data" | "failure">;

export async function ask<Data>(url: string, body?: string, signal?: AbortSignal): Promise<Result<Data>> {
  try {
    for (;;) {
      const response = await fetch(url, { method: body === undefined ? "GET" : "POST", body, signal });
      const json: unknown = await response.json();
      if (!response.ok)
        return { failure: { status: response.status, message: (json as { error: string }).error } };
      // 202: the analysis is still running.
      if (response.status !== 202) return { data: json as Data };
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  } catch {
    return { failure: { status: 0, message: "cera does not answer. Is `cera serve` still running?" } };
  }
}

// A page that is come back to is drawn at once, so that the browser can restore its place.
const remembered = new Map<string, unknown>();

function remember(key: string, data: unknown): void {
  remembered.delete(key);
  remembered.set(key, data);
  for (const old of [...remembered.keys()].slice(0, -12)) remembered.delete(old);
}

/** Asks again whenever `url` or `body` changes. With a body, it is a POST. */
export function useApi<Data>(url: string, body?: string): Answer<Data> {
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<Result<Data> & { url?: string; body?: string }>({});
  useEffect(() => {
    const abort = new AbortController();
    void ask<Data>(url, body, abort.signal).then((fresh) => {
      if (abort.signal.aborted) return;
      if (fresh.data && body === undefined) remember(url, fresh.data);
      setResult({ ...fresh, url, body });
    });
    return () => abort.abort();
  }, [url, body, attempt]);
  const retry = (): void => {
    setResult({});
    setAttempt(attempt + 1);
  };
  if (result.url === url && result.body === body) return { ...result, isLoading: false, retry };
  const known = remembered.get(url) as Data | undefined;
  return { data: known ?? result.data, isLoading: !known, retry };
}
