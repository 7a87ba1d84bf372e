import { useState } from "preact/hooks";

const values = new Map<string, unknown>();

/** State that outlives its page, for what the reader typed. It is private, so it stays out of the address. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState((values.get(name) ?? initial) as Value);
  const keep = (fresh: Value): void => {
    values.set(name, fresh);
    setValue(fresh);
  };
  return [value, keep];
}
