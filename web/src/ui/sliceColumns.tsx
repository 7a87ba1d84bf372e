import { percent } from "../format";
import type { Report, Slice } from "../report";
import { type Column, estimateColumn, Median, numberColumn } from "./Table";

/** Resolution beside first reply, for any part of the corpus. */
export function waitColumns(report: Report, slices: Slice[]): Column<Slice>[] {
  const threads = numberColumn<Slice>("Threads", (slice) => slice.threads);
  if (!slices.some((slice) => slice.resolution.by_1_day))
    return [threads, numberColumn("Marked resolved", (slice) => slice.resolved)];
  return [
    threads,
    estimateColumn(`Resolved in ${report.horizon_words}`, (slice) => slice.resolution.by_horizon, percent),
    {
      title: "Median to resolution",
      cell: (slice) => <Median timing={slice.resolution} />,
      sortBy: (slice) => slice.resolution.median_hours?.estimate,
    },
    estimateColumn(`Replied in ${report.horizon_words}`, (slice) => slice.first_reply.by_horizon, percent),
    {
      title: "Median to first reply",
      cell: (slice) => <Median timing={slice.first_reply} />,
      sortBy: (slice) => slice.first_reply.median_hours?.estimate,
    },
  ];
}
