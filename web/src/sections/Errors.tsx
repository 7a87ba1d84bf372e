import type { JSX } from "preact";
import { costBars } from "../charts/errors";
import { count, countOf, percent } from "../format";
import type { ErrorEntry, FamilyEntry, Report, ReportProps } from "../report";
import { Chart, Shortage } from "../ui/Chart";
import { Remedies } from "../ui/Remedies";
import { type Column, estimateColumn, Median, numberColumn, Table } from "../ui/Table";
import { ThreadLink } from "../ui/ThreadLink";

function YearBars({ years }: Pick<ErrorEntry, "years">): JSX.Element {
  const most = Math.max(...years.map((year) => year.share_of_year ?? 0));
  const words = years.map(
    ({ year, threads, share_of_year }) => `${year}: ${count(threads)} (${percent(share_of_year)})`,
  );
  return (
    <svg class="sparkline" viewBox={`0 0 ${years.length} 1`} preserveAspectRatio="none" role="img">
      <title>{words.join("\n")}</title>
      {years.map(({ share_of_year }, index) => {
        const height = Math.max(0.03, (share_of_year ?? 0) / (most || 1));
        return <rect x={index + 0.1} y={1 - height} width={0.8} height={height} />;
      })}
    </svg>
  );
}

function Examples({ examples }: Pick<ErrorEntry, "examples">): JSX.Element {
  return (
    <ul class="examples">
      {examples.map(({ title, url, created_at, resolved, confirmed }) => (
        <li>
          <ThreadLink url={url} title={title} />{" "}
          <span class="quiet">
            {created_at.slice(0, 4)}, {confirmed ? "fixed" : resolved ? "marked resolved" : "unresolved"}
          </span>
        </li>
      ))}
    </ul>
  );
}

function costColumns(report: Report): Column<ErrorEntry>[] {
  const years = report.errors.families[0]?.years ?? [];
  return [
    numberColumn("Threads", ({ slice }) => slice.threads),
    numberColumn("Unresolved hours", (entry) => entry.unresolved_hours),
    estimateColumn(
      `Resolved in ${report.horizon_words}`,
      ({ slice }) => slice.resolution.by_horizon,
      percent,
    ),
    numberColumn("Marked resolved", ({ fixes }) => fixes.resolved / fixes.threads, percent),
    numberColumn(
      "Confirmed fix",
      ({ fixes }) => (fixes.read > 0 ? fixes.confirmed / fixes.read : null),
      percent,
    ),
    { title: "Median to first reply", cell: ({ slice }) => <Median timing={slice.first_reply} /> },
    {
      title: `${years[0]?.year} to ${years.at(-1)?.year}`,
      cell: (entry) => <YearBars years={entry.years} />,
    },
  ];
}

function FamilyDetails({ report, entry }: ReportProps & { entry: FamilyEntry }): JSX.Element {
  const signature: Column<ErrorEntry> = {
    title: "Signature, with example threads",
    cell: ({ slice, examples }) => (
      <>
        <code>{slice.name.split(":").slice(2).join(":")}</code>
        <Examples examples={examples} />
      </>
    ),
  };
  return (
    <details>
      <summary>
        {entry.title} <span class="quiet">{countOf(entry.slice.threads, "thread")}</span>
      </summary>
      <Examples examples={entry.examples} />
      <Remedies title="What fixed it" fixes={entry.fixes} />
      {entry.signatures.length > 0 && (
        <Table
          title="Frequent signatures"
          columns={[signature, ...costColumns(report)]}
          rows={entry.signatures}
        />
      )}
    </details>
  );
}

export function Errors({ report }: ReportProps): JSX.Element {
  const { families, threads } = report.errors;
  if (families.length === 0) return <Shortage text="no question here shows an error" />;
  const costed = families
    .filter((entry) => entry.unresolved_hours !== null && entry.family !== "other")
    .slice(0, 12);
  const name: Column<FamilyEntry> = {
    title: "Error",
    cell: ({ title, family }) => (
      <>
        {title}
        <small>{family}</small>
      </>
    ),
  };
  return (
    <>
      <p>
        {count(threads)} of {countOf(report.corpus.threads, "thread")} show an error in their title or
        question. An error's cost is the time that its threads spend unresolved, counted up to{" "}
        {report.horizon_words} each.
      </p>
      <Chart
        title="The costliest known errors"
        n={countOf(
          costed.reduce((total, entry) => total + entry.slice.threads, 0),
          "thread",
        )}
        drawing={costBars(costed)}
        shortage={costed.length === 0 && "not enough data: needs 10 threads with one known kind of error"}
      >
        A long bar is an error that is common, slow to resolve, or both. It is where better documentation or a
        clearer message would save most.
      </Chart>
      <Table title="The error league" columns={[name, ...costColumns(report)]} rows={families} limit={10}>
        The small bars are the error's share of each year's threads. "Marked resolved" is the source's own
        mark, and "confirmed fix" what the replies show. An error needs 10 threads for an estimate.
      </Table>
      <Remedies title="What fixed threads of every kind" fixes={report.fixes} />
      <figure>
        <h3>Fixes, signatures and example threads</h3>
        {families
          .filter((entry, index) => index < 12 || entry.slice.threads >= 10)
          .map((entry) => (
            <FamilyDetails report={report} entry={entry} />
          ))}
      </figure>
    </>
  );
}
