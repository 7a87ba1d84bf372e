import type { JSX } from "preact";
import { binTotal, boxPlot, correlationMap, histogram, viewsScatter } from "../charts/distributions";
import { logAxis, timeAxis } from "../charts/style";
import { amount, capitalised, count, countOf, duration, none, percent, plainName, pValue } from "../format";
import type {
  Description,
  HoursDescription,
  NamedSummary,
  NumberSummary,
  Report,
  ReportProps,
  Summary,
} from "../report";
import { Chart } from "../ui/Chart";
import { type Column, Table } from "../ui/Table";

interface HoursProps {
  report: Report;
  hours: HoursDescription;
  column: string;
  /** "Time to resolution" */
  label: string;
}

function HoursHistogram({ report, hours, label }: HoursProps): JSX.Element {
  const drawing = histogram(
    hours.histogram,
    report.group_names,
    (from, to) => timeAxis(label, from, to),
    duration,
  );
  return (
    <Chart
      title={`${label}: distribution`}
      n={countOf(binTotal(hours.histogram), "thread")}
      drawing={drawing}
      shortage={
        hours.histogram.length === 0 && "not enough data: needs a group with 10 threads whose wait has ended"
      }
    >
      A shape further right means longer waits. Each group is scaled to its own size, and needs 10 threads.
    </Chart>
  );
}

function HoursBoxes({ report, hours, column, label }: HoursProps): JSX.Element | null {
  const summary = report.describe.numbers.find((number) => number.column === column);
  if (hours.shortage || !summary) return null;
  const { treated, control } = report.group_names;
  const boxes: NamedSummary[] = [
    { name: "All threads", summary: summary.all },
    { name: capitalised(treated), summary: summary.treated },
    { name: capitalised(control), summary: summary.control },
    ...hours.by_category,
  ];
  return (
    <Chart
      title={`${label} by group and category`}
      n={countOf(summary.all.n, "thread")}
      drawing={boxPlot(boxes, label)}
    >
      A box holds the middle half, its mark is the median, and its line runs from the 5th to the 95th
      percentile.
      {hours.anova &&
        ` Categories: ANOVA ${pValue(hours.anova)}, Welch's ANOVA ${pValue(hours.welch_anova)}, Kruskal-Wallis ${pValue(hours.kruskal_wallis)}.`}
    </Chart>
  );
}

function HoursScatter({ report, hours, label }: HoursProps): JSX.Element | null {
  if (hours.scatter.length < 10) return null;
  return (
    <Chart
      title={`Views against ${label.toLowerCase()}`}
      n={countOf(hours.scatter.length, "thread")}
      drawing={viewsScatter(hours.scatter, report.group_names, label)}
    >
      Each dot is a thread, sampled at random from a large corpus. Views come after the question, so they
      explain nothing about the wait.
    </Chart>
  );
}

function Spread({ summary }: { summary: Summary }): JSX.Element {
  if (summary.median === null) return <>{none}</>;
  return (
    <>
      {amount(summary.median)} ({amount(summary.q1)} to {amount(summary.q3)})
      <small>
        mean {amount(summary.mean)}, SD {amount(summary.sd)}
      </small>
    </>
  );
}

function Summaries({ report: { describe, group_names } }: ReportProps): JSX.Element {
  const arms = [
    ["all", "All threads"],
    ["treated", capitalised(group_names.treated)],
    ["control", capitalised(group_names.control)],
  ] as const;
  type Flag = Description["flags"][number];
  const name = { title: "Measure", cell: (row: { column: string }) => capitalised(plainName(row.column)) };
  const numbers: Column<NumberSummary>[] = [
    name,
    { title: "Known for", cell: (row) => count(row.all.n) },
    ...arms.map(([arm, title]) => ({ title, cell: (row: NumberSummary) => <Spread summary={row[arm]} /> })),
    { title: "Welch's t", cell: (row) => pValue(row.welch.test) },
    { title: "Kruskal-Wallis", cell: (row) => pValue(row.kruskal_wallis) },
  ];
  const flags: Column<Flag>[] = [
    name,
    { title: "Known for", cell: (row) => count(row.n) },
    ...arms.map(([arm, title]) => ({ title, cell: (row: Flag) => percent(row[arm]) })),
    { title: "Chi-square", cell: (row) => pValue(row.chi_square) },
  ];
  return (
    <>
      <Table
        title="Numbers by group"
        columns={numbers}
        rows={describe.numbers.filter((row) => row.all.n > 0)}
      >
        The median, with its quartiles; length is in characters. Welch's t compares the groups' means, and
        Kruskal-Wallis their ranks, which long tails sway less. Each group needs 10 values.
      </Table>
      <Table title="Shares by group" columns={flags} rows={describe.flags.filter((row) => row.n > 0)} />
    </>
  );
}

export function Describe({ report }: ReportProps): JSX.Element {
  const { resolution, first_reply, correlations, question_length } = report.describe;
  const clocks: HoursProps[] = [
    { report, hours: resolution, column: "hours_to_resolution", label: "Time to resolution" },
    { report, hours: first_reply, column: "hours_to_first_reply", label: "Time to first reply" },
  ];
  const heatMap = (kind: "pearson" | "spearman", reading: string): JSX.Element => (
    <Chart
      title={`${capitalised(kind)} correlations`}
      n={`up to ${countOf(report.corpus.threads, "thread")} a pair`}
      drawing={correlationMap(correlations, kind)}
      shortage={correlations.length === 0 && "not enough data: needs 20 threads"}
    >
      From −1 to 1: orange pairs rise together, and blue ones go opposite ways. {reading}
    </Chart>
  );
  const lengthAxis = (from: number, to: number) => logAxis("Characters", from, to);
  return (
    <>
      <p>
        Times in this section are those of threads whose wait has ended. They leave out everyone who is still
        waiting, and no test here is adjusted, so they describe the table and do not say which group fares
        better.
      </p>
      <Summaries report={report} />
      {[HoursHistogram, HoursBoxes, HoursScatter].map((View) => (
        <div class="pair">
          {clocks.map((clock) => (
            <View {...clock} />
          ))}
        </div>
      ))}
      <div class="pair">
        {heatMap("spearman", "It compares ranks, which suits long tails.")}
        {heatMap("pearson", "It uses the raw values, so a few extreme threads can sway it.")}
      </div>
      <Chart
        title="Length of the question"
        n={countOf(binTotal(question_length), "thread")}
        drawing={histogram(question_length, report.group_names, lengthAxis, count)}
        shortage={
          question_length.length === 0 && "not enough data: needs a group with the text of 10 questions"
        }
      >
        A shape further right means longer questions. Quoted posts and link previews are not counted.
      </Chart>
    </>
  );
}
