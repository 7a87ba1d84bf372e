import * as Plot from "@observablehq/plot";
import { count, duration, percent, shortened, withRange } from "../format";
import type { Curve } from "../report";
import type { Drawing } from "../ui/Chart";
import { centred, colours, shareAxis, timeAxis } from "./style";

type Point = Curve["curve"][number];

/** Kaplan-Meier curves with their bands. */
export function waitCurves(curves: Curve[], palette: string[], label: string, horizonHours: number): Drawing {
  const drawn = curves
    .map((curve, index) => ({ ...curve, colour: palette[index] ?? colours.ink }))
    .filter(({ curve }) => curve.length > 0);
  const points = drawn.flatMap(({ name, curve }) => curve.map((point) => ({ name, ...point })));
  const end = Math.max(1, ...points.map((point) => point.hours));
  const share = (point: Point): number | undefined => point.share?.estimate;
  return {
    legend: drawn.map(({ name, n, colour }) => ({ name: `${shortened(name, 44)} (${count(n)})`, colour })),
    options: () => ({
      x: { ...timeAxis("Time since the question", 0.1, end), ...centred },
      y: shareAxis(label),
      marks: [
        Plot.ruleX(horizonHours <= end ? [horizonHours] : [], {
          stroke: colours.quiet,
          strokeDasharray: "3,3",
        }),
        drawn.map(({ curve, colour }) => [
          Plot.areaY(curve, {
            x: "hours",
            y1: (point: Point) => point.share?.lower,
            y2: (point: Point) => point.share?.upper,
            fill: colour,
            fillOpacity: drawn.length > 2 ? 0.08 : 0.16,
            curve: "step-after",
          }),
          Plot.lineY(curve, { x: "hours", y: share, stroke: colour, strokeWidth: 2, curve: "step-after" }),
        ]),
        Plot.ruleY([0]),
        Plot.tip(
          points,
          Plot.pointer({
            x: "hours",
            y: share,
            title: (point: Point & { name: string }) =>
              `${point.name}\n${withRange(point.share, percent)} after ${duration(point.hours)}`,
          }),
        ),
      ],
    }),
  };
}
