import type { JSX } from "preact";
import { countOf, longDate } from "../format";
import type { ReportProps } from "../report";

export function Heading({ report }: ReportProps): JSX.Element {
  const { corpus } = report;
  return (
    <header>
      <p class="eyebrow">Resolution report</p>
      <h1>{report.title}</h1>
      <p class="scope">
        {countOf(corpus.threads, "thread")}
        {corpus.posts > 0 && ` with ${countOf(corpus.posts, "post")}`}, asked from{" "}
        {longDate(corpus.first_asked_at)} to {longDate(corpus.last_asked_at)}. As of {longDate(corpus.as_of)}
        {corpus.as_of_inferred && ", inferred from the latest activity"}.
      </p>
      {report.simulated && (
        <p class="banner">Simulated data. No thread, person or link in this report is real.</p>
      )}
    </header>
  );
}

export function Findings({ report }: ReportProps): JSX.Element {
  return (
    <ul class="findings">
      {report.findings.map(({ topic, lead, detail }) => (
        <li class={["size", "sample", "unmarked", "kinds"].includes(topic) ? "caution" : undefined}>
          <strong>{lead}</strong> <span>{detail}</span>
        </li>
      ))}
    </ul>
  );
}
