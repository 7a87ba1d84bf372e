import * as Plot from "@observablehq/plot";
import { amount, capitalised, count, percent } from "../format";
import type { Forecast, HoursModel, ModelScore } from "../models";
import type { Drawing } from "../ui/Chart";
import { centred, colours, series, shareAxis } from "./style";

export function calibrationPlot(models: ModelScore[]): Drawing {
  const shown = models.filter(({ model }) => ["blend", "cox", "recent_rate"].includes(model)).reverse();
  const bins = shown.flatMap((model, index) =>
    model.calibration.map((bin) => ({ ...bin, label: model.label, colour: series[index] })),
  );
  const top = Math.min(1, 1.05 * Math.max(...bins.flatMap((bin) => [bin.predicted, bin.observed])));
  const place = { x: "predicted", y: "observed", z: "label" };
  const title = (bin: (typeof bins)[number]): string =>
    `${bin.label}\n${percent(bin.predicted)} predicted, ${percent(bin.observed)} seen\n${count(bin.n)} threads`;
  return {
    legend: shown.map(({ label }, index) => ({ name: label, colour: series[index] ?? colours.ink })),
    options: () => ({
      x: { ...shareAxis("Predicted chance"), ...centred, domain: [0, top] },
      y: { ...shareAxis("Share seen"), domain: [0, top] },
      color: { type: "identity" },
      marks: [
        Plot.line([0, top], {
          x: Plot.identity,
          y: Plot.identity,
          stroke: colours.quiet,
          strokeDasharray: "3,3",
        }),
        Plot.line(bins, { ...place, stroke: "colour" }),
        Plot.dot(bins, { ...place, fill: "colour", title, tip: true }),
      ],
    }),
  };
}

export function importancePlot(importance: Forecast["importance"]): Drawing {
  const rows = importance.map(({ feature, brier_increase }) => ({
    name: capitalised(feature),
    rise: brier_increase,
  }));
  const title = (row: (typeof rows)[number]): string => `${row.name}\n${row.rise.toFixed(4)}`;
  return {
    options: () => ({
      height: 300,
      marginLeft: 150,
      marginTop: 8,
      x: { label: "Rise in the Brier score", ...centred, grid: true, ticks: 4, nice: true },
      y: { label: null, domain: rows.map((row) => row.name), tickSize: 0 },
      marks: [
        Plot.barX(rows, { y: "name", x: "rise", fill: colours.control, title, tip: true }),
        Plot.ruleX([0]),
      ],
    }),
  };
}

export function residualPlot({ residuals }: HoursModel): Drawing {
  const title = (point: (typeof residuals)[number]): string =>
    `${amount(point.predicted)} hours predicted\n${amount(point.predicted + point.residual)} taken`;
  return {
    options: () => ({
      x: { label: "Predicted hours", ...centred, ticks: 5, nice: true },
      y: { label: "Hours taken, less those predicted", labelArrow: false, grid: true, ticks: 5, nice: true },
      marks: [
        Plot.ruleY([0]),
        Plot.dot(residuals, {
          x: "predicted",
          y: "residual",
          fill: colours.control,
          fillOpacity: 0.5,
          r: 2.5,
          title,
          tip: true,
        }),
      ],
    }),
  };
}
