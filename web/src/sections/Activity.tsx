import type { JSX } from "preact";
import { loadMap, monthlyVolume, monthStart, outcomeLines } from "../charts/activity";
import { count, countOf, percent, points, withRange } from "../format";
import type { Concentration, ReportProps, Slice } from "../report";
import { Chart, Shortage } from "../ui/Chart";
import { waitColumns } from "../ui/sliceColumns";
import { type Column, Table } from "../ui/Table";

function linesShortage(slices: Slice[], unit: string): string | false {
  return (
    slices.filter((slice) => slice.resolution.by_horizon).length < 2 &&
    `not enough data: needs 2 ${unit} with 10 threads each`
  );
}

export function Trend({ report }: ReportProps): JSX.Element {
  const { months, quarters, quarters_shortage } = report.trend;
  const n = countOf(report.corpus.threads, "thread");
  return (
    <>
      <div class="pair">
        <Chart title="Threads by month" n={n} drawing={monthlyVolume(months, report.group_names)}>
          Each bar is the threads asked in one month. The first and last months may be incomplete.
        </Chart>
        <Chart
          title="Replies and resolution by month"
          n={n}
          drawing={outcomeLines(
            months,
            monthStart,
            { type: "utc", label: "Month asked" },
            report.horizon_words,
          )}
          shortage={linesShortage(months, "months")}
        >
          Each point is the threads asked in one month, with a 95% band. A month of fewer than 10 is left
          blank.
        </Chart>
      </div>
      {quarters ? (
        <Table
          title="The last full quarter beside the one before"
          columns={[
            { title: "Quarter", cell: (quarter) => quarter.name },
            ...waitColumns(report, [quarters.last]),
          ]}
          rows={[quarters.last, quarters.previous]}
        >
          Change in points, with its 95% interval: resolved {withRange(quarters.change_in_resolved, points)},
          replied {withRange(quarters.change_in_replied, points)}.
        </Table>
      ) : (
        <figure>
          <h3>The last full quarter beside the one before</h3>
          <Shortage text={quarters_shortage} />
        </figure>
      )}
    </>
  );
}

function People({ report: { people, source_kinds } }: ReportProps): JSX.Element {
  const rows = [
    { name: "First replies", ...people.first_replies },
    { name: "Solutions", ...people.solutions },
  ];
  const columns: Column<Concentration & { name: string }>[] = [
    { title: "Work", cell: (row) => row.name },
    { title: "With a known writer", cell: (row) => count(row.n) },
    { title: "People", cell: (row) => count(row.people) },
    { title: "Top person", cell: (row) => percent(row.top_1) },
    { title: "Top 5", cell: (row) => percent(row.top_5) },
    { title: "Top 20", cell: (row) => percent(row.top_20) },
  ];
  return (
    <Table title="How much the busiest people carry" columns={columns} rows={rows}>
      A high share means that the community depends on a few people.
      {source_kinds.includes("github") && " On GitHub, a solution is credited to whoever closed the issue."}
      {rows.map((row) => row.shortage && ` ${row.name}: ${row.shortage}.`)}
    </Table>
  );
}

export function Load({ report }: ReportProps): JSX.Element {
  const { threads, weekdays, hours } = report.load;
  const n = countOf(report.corpus.threads, "thread");
  return (
    <>
      <div class="pair">
        <Chart
          title="When questions come"
          n={n}
          drawing={loadMap(
            threads,
            weekdays.map((day) => day.name),
          )}
        >
          The stronger the colour, the more threads were asked in that hour of the week.
        </Chart>
        <Chart
          title="Replies and resolution by hour"
          n={n}
          drawing={outcomeLines(
            hours,
            (hour) => Number(hour.name),
            { label: "Hour asked (UTC)", ticks: [0, 3, 6, 9, 12, 15, 18, 21] },
            report.horizon_words,
          )}
          shortage={linesShortage(hours, "hours of the day")}
        >
          A dip beyond its 95% band marks hours whose questions are missed more often.
        </Chart>
      </div>
      <Table
        title="By weekday"
        columns={[{ title: "Asked on", cell: (day) => day.name }, ...waitColumns(report, weekdays)]}
        rows={weekdays}
      >
        Days are in UTC. A day needs 10 threads for an estimate.
      </Table>
      <People report={report} />
    </>
  );
}
