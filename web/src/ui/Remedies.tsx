import type { JSX } from "preact";
import { capitalised, count, countOf } from "../format";
import type { Fixes } from "../report";

/** How often each remedy was the confirmed fix. */
export function Remedies({ title, fixes }: { title: string; fixes: Fixes }): JSX.Element | null {
  const remedies = fixes.remedies.filter(({ confirmed }) => confirmed > 0);
  const most = remedies[0]?.confirmed;
  if (!most) return null;
  return (
    <figure>
      <h3>{title}</h3>
      <ul class="remedies">
        {remedies.map(({ label, confirmed }) => (
          <li>
            <span>{capitalised(label)}</span>
            <span class="bar">
              <span style={{ width: `${(100 * confirmed) / most}%` }} />
            </span>
            <span class="number">
              {count(confirmed)} of {count(fixes.confirmed)}
            </span>
          </li>
        ))}
      </ul>
      <figcaption>
        <b>n = {countOf(fixes.confirmed, "confirmed fix", "confirmed fixes")}</b> in{" "}
        {countOf(fixes.threads, "thread")}. A model reads the replies, and names the wrong remedy about one
        time in three.
      </figcaption>
    </figure>
  );
}
