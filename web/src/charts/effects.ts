import * as Plot from "@observablehq/plot";
import { capitalised, plainName, points, twoPlaces, withRange } from "../format";
import type { Balance, Method } from "../report";
import type { Drawing } from "../ui/Chart";
import { centred, colours } from "./style";

export function forestPlot(methods: Method[], label: string): Drawing {
  const colour = (method: Method): string => (method.method === "aipw" ? colours.treated : colours.ink);
  const reach =
    110 * Math.max(...methods.flatMap((method) => [Math.abs(method.lower), Math.abs(method.upper)]));
  const text = { y: "method", dy: -15, stroke: "var(--paper)", fill: colours.ink };
  return {
    options: () => ({
      height: 60 + 52 * methods.length,
      marginLeft: 12,
      marginTop: 8,
      x: { label, ...centred, domain: [-reach, reach], grid: true, ticks: 7, tickFormat: "~f" },
      y: { domain: methods.map((method) => method.method), axis: null },
      marks: [
        Plot.ruleX([0]),
        Plot.ruleY(methods, {
          y: "method",
          x1: (method: Method) => 100 * method.lower,
          x2: (method: Method) => 100 * method.upper,
          stroke: colour,
          strokeWidth: 2,
        }),
        Plot.dot(methods, { y: "method", x: (method: Method) => 100 * method.estimate, fill: colour, r: 5 }),
        Plot.text(methods, { ...text, text: "label", frameAnchor: "left" }),
        Plot.text(methods, {
          ...text,
          text: (method: Method) => withRange(method, points),
          frameAnchor: "right",
        }),
      ],
    }),
  };
}

export function balancePlot(balance: Balance[]): Drawing {
  const rows = balance.map(({ covariate, before, after }) => ({
    name: capitalised(plainName(covariate)),
    before: Math.abs(before ?? NaN),
    after: Math.abs(after ?? NaN),
  }));
  const title = (row: (typeof rows)[number]): string =>
    `${row.name}\n${twoPlaces(row.before)} before, ${twoPlaces(row.after)} after`;
  return {
    legend: [
      { name: "before weighting", colour: colours.quiet },
      { name: "after", colour: colours.treated },
    ],
    options: () => ({
      marginLeft: 170,
      x: {
        label: "Difference, in standard deviations",
        ...centred,
        zero: true,
        nice: true,
        grid: true,
        ticks: 5,
      },
      y: { label: null, domain: rows.map((row) => row.name), tickSize: 0, tickPadding: 10 },
      marks: [
        Plot.ruleX([0]),
        Plot.ruleX([0.1], { strokeDasharray: "3,3", stroke: colours.quiet }),
        Plot.ruleY(rows, { y: "name", x1: "before", x2: "after", stroke: colours.quiet }),
        Plot.dot(rows, { y: "name", x: "before", fill: colours.quiet, r: 4 }),
        Plot.dot(rows, { y: "name", x: "after", fill: colours.treated, r: 5, title, tip: true }),
      ],
    }),
  };
}
