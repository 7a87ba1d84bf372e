import type { JSX } from "preact";

/** An address comes from the input, so only a web address becomes a link. */
export function ThreadLink({ url, title }: { url: string; title: string }): JSX.Element {
  const text = title || "(no title)";
  if (!/^https?:\/\//i.test(url)) return <>{text}</>;
  return (
    <a href={url} rel="noreferrer">
      {text}
    </a>
  );
}
