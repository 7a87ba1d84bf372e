import * as Plot from "@observablehq/plot";
import { count, countOf, shortened } from "../format";
import type { FamilyEntry } from "../report";
import type { Drawing } from "../ui/Chart";
import { centred, colours } from "./style";

export function costBars(families: FamilyEntry[]): Drawing {
  const titles = new Map(families.map(({ family, title }) => [family, title]));
  const bar = { y: "family", x: "unresolved_hours" };
  return {
    legend: [
      { name: "GPU errors", colour: colours.treated },
      { name: "other errors", colour: colours.control },
    ],
    options: (width) => {
      const labelWidth = Math.min(330, 0.45 * width);
      return {
        height: 56 + 24 * families.length,
        marginLeft: labelWidth,
        marginRight: 90,
        marginTop: 6,
        x: { label: "Unresolved hours", ...centred, grid: true, ticks: width > 600 ? 6 : 2 },
        y: {
          label: null,
          domain: [...titles.keys()],
          tickSize: 0,
          padding: 0.25,
          tickFormat: (family: string) => shortened(titles.get(family) ?? "", labelWidth / 6.6),
        },
        marks: [
          Plot.barX(families, {
            ...bar,
            fill: (entry: FamilyEntry) => (entry.gpu ? colours.treated : colours.control),
            title: (entry: FamilyEntry) => `${entry.title}\n${count(entry.unresolved_hours)} hours`,
            tip: true,
          }),
          Plot.text(families, {
            ...bar,
            text: (entry: FamilyEntry) => countOf(entry.slice.threads, "thread"),
            textAnchor: "start",
            dx: 5,
          }),
        ],
      };
    },
  };
}
