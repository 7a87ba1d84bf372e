import type { JSX } from "preact";
import { waitCurves } from "../charts/curves";
import { colours } from "../charts/style";
import { amount, capitalised, count, countOf, percent, pValue } from "../format";
import type { Curve, Report, ReportProps, Waits } from "../report";
import { Chart } from "../ui/Chart";
import { type Column, estimateColumn, Median, numberColumn, Table } from "../ui/Table";

interface ClockProps {
  report: Report;
  waits: Waits;
  title: string;
  /** "resolved" */
  done: string;
}

function GroupCurves({ report, waits, title, done }: ClockProps): JSX.Element {
  const { all, treated, control } = waits.groups;
  const hasGroups = treated.curve.length > 0 && control.curve.length > 0;
  const [curves, palette] = hasGroups
    ? [
        [treated, control],
        [colours.treated, colours.control],
      ]
    : [[all], [colours.ink]];
  return (
    <Chart
      title={title}
      n={countOf(all.n, "thread")}
      drawing={waitCurves(curves, palette, `Share ${done}`, report.horizon_hours)}
      shortage={all.curve.length === 0 && "not enough data: needs 10 threads that were watched for some time"}
    >
      Higher and further left is better. Bands are 95% intervals; the dashed line is {report.horizon_words}.{" "}
      {waits.logrank
        ? `Log-rank test of the groups, unadjusted: χ² = ${amount(waits.logrank.chi2)}, ${pValue(waits.logrank)}`
        : `By group: ${waits.shortage || "no test is possible"}`}
      {waits.logrank_within_sources && `; within sources, ${pValue(waits.logrank_within_sources)}`}.
    </Chart>
  );
}

function GroupTable({ report, waits, title, done }: ClockProps): JSX.Element {
  const { all, treated, control } = waits.groups;
  const columns: Column<Curve>[] = [
    { title: "Group", cell: (curve) => capitalised(curve.name) },
    numberColumn("Threads", (curve) => curve.n),
    { title: capitalised(done), cell: (curve) => count(curve.events) },
    estimateColumn("In 1 day", (curve) => curve.by_1_day, percent),
    estimateColumn("In 7 days", (curve) => curve.by_7_days, percent),
    estimateColumn("In 30 days", (curve) => curve.by_30_days, percent),
    estimateColumn("Mean wait, hours", (curve) => curve.restricted_mean_hours, amount),
    { title: "Median wait", cell: (curve) => <Median timing={curve} /> },
  ];
  return (
    <Table title={title} columns={columns} rows={[all, treated, control]}>
      Small figures are 95% intervals. The mean wait is counted up to {report.horizon_words}. A dash means not
      enough data: it needs 10 threads, some of them watched for that long.
    </Table>
  );
}

export function Waiting({ report }: ReportProps): JSX.Element {
  const resolution = { report, waits: report.survival, done: "resolved" };
  const reply = { report, waits: report.first_reply, done: "replied to" };
  return (
    <>
      <p>
        These are Kaplan-Meier estimates: a thread that is still waiting counts for as long as it was watched,
        and is not dropped.
      </p>
      <div class="pair">
        <GroupCurves {...resolution} title="Time to resolution" />
        <GroupCurves {...reply} title="Time to first reply" />
      </div>
      <GroupTable {...resolution} title="Resolution by group" />
      <GroupTable {...reply} title="First reply by group" />
    </>
  );
}
