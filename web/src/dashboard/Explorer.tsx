import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { centred, colours, groupLegend, logAxis, timeAxis } from "../charts/style";
import { capitalised, count, countOf, duration, plainName } from "../format";
import type { GroupNames } from "../report";
import { Chart, type Drawing } from "../ui/Chart";
import { go, parameter, threadAddress } from "./address";
import { useApi } from "./api";
import { type Options, Setting } from "./Fields";
import { chosenGroup } from "./Filters";
import { Loaded } from "./States";
import type { Measure, PageProps, Point } from "./types";

const measures: Measure[] = [
  "hours_to_resolution",
  "hours_to_first_reply",
  "question_length",
  "replies",
  "views",
];

const isTime = (measure: Measure): boolean => measure.startsWith("hours");

/** A log axis has no zero, so the smallest values stand at its edge. */
const placed = (point: Point, measure: Measure): number =>
  Math.max(point[measure] ?? 0, isTime(measure) ? 1 / 60 : 0.5);

function axis(points: Point[], measure: Measure): Plot.ScaleOptions {
  const values = points.map((point) => placed(point, measure));
  const [from, to] = [Math.min(10, ...values), Math.max(20, ...values)];
  const label = capitalised(plainName(measure).replace("hours", "time"));
  return { ...(isTime(measure) ? timeAxis : logAxis)(label, from, to), grid: true };
}

function scatter(points: Point[], x: Measure, y: Measure, names: GroupNames): Drawing {
  const line = (point: Point, measure: Measure): string =>
    `${capitalised(plainName(measure).replace("hours", "time"))}: ${(isTime(measure) ? duration : count)(point[measure])}`;
  return {
    legend: groupLegend(names),
    onPick: (point) => go(threadAddress(point as Point)),
    options: () => ({
      height: 440,
      marginLeft: 56,
      x: { ...axis(points, x), ...centred },
      y: axis(points, y),
      marks: [
        Plot.dot(points, {
          x: (point: Point) => placed(point, x),
          y: (point: Point) => placed(point, y),
          fill: ({ treated }: Point) =>
            treated === null ? colours.quiet : treated ? colours.treated : colours.control,
          r: 2.5,
          fillOpacity: 0.6,
          title: (point: Point) => [point.title, line(point, x), line(point, y)].join("\n"),
          tip: true,
        }),
      ],
    }),
  };
}

export function Explorer({ store, url }: PageProps & { url: string }): JSX.Element {
  const offered = measures.filter((measure) => measure !== "views" || store.has_views);
  const options: Options = offered.map((measure) => [measure, capitalised(plainName(measure))]);
  const x = offered.find((measure) => measure === parameter("x")) ?? "question_length";
  const y = offered.find((measure) => measure === parameter("y")) ?? "hours_to_resolution";
  return (
    <>
      <div class="fields">
        <Setting name="x" label="Across" options={options} otherwise={x} />
        <Setting name="y" label="Up" options={options} otherwise={y} />
      </div>
      <Loaded answer={useApi<{ total: number; points: Point[] }>(url)}>
        {({ total, points }) => {
          const shown = points.filter((point) => point[x] !== null && point[y] !== null);
          return (
            <Chart
              title={`${capitalised(plainName(y))} against ${plainName(x)}`}
              n={countOf(shown.length, "thread")}
              drawing={scatter(shown, x, y, chosenGroup(store))}
              shortage={shown.length === 0 && "no thread here has both values"}
            >
              These have both values, of{" "}
              {points.length < total && `a sample of ${count(points.length)} from `}
              {countOf(total, "thread")}. An unresolved thread has no time to resolution, so the slowest are
              missing. Zero stands at an axis's edge. Choose a dot to read its thread.
            </Chart>
          );
        }}
      </Loaded>
    </>
  );
}
