import type { JSX } from "preact";
import { capitalised, plainName } from "../format";
import type { ReportProps } from "../report";

interface NodeProps {
  x: number;
  y: number;
  width?: number;
  lines: string[];
  kind?: string;
}

function Node({ x, y, width = 150, lines, kind = "" }: NodeProps): JSX.Element {
  return (
    <g class={`node ${kind}`}>
      <rect x={x - width / 2} y={y - 23} width={width} height={46} rx={6} />
      {lines.map((line, index) => (
        <text x={x} y={y + 4 + 15 * (index - (lines.length - 1) / 2)}>
          {line}
        </text>
      ))}
    </g>
  );
}

function inTwoLines(text: string): string[] {
  const cut = text.indexOf(" ", text.length / 2 - 3);
  return text.length < 22 || cut < 0 ? [text] : [text.slice(0, cut), text.slice(cut + 1)];
}

/** The causal diagram that the adjustment assumes. */
export function Diagram({ report }: ReportProps): JSX.Element {
  const { mediators } = report.effects;
  const confounders = report.covariates.filter((name) => !mediators.includes(name));
  const list = (names: string[]): string => names.map(plainName).join(", ");
  const arrow = (path: string, kind = ""): JSX.Element => (
    <path class={`arrow ${kind}`} d={path} marker-end="url(#head)" />
  );
  const title = "The causes that are assumed";
  return (
    <figure>
      <h3>{title}</h3>
      <svg class="diagram" viewBox="0 0 420 300" role="img" aria-label={title}>
        <marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0L8 4L0 8z" />
        </marker>
        <Node x={210} y={25} width={350} lines={["Adjusted for", list(confounders)]} />
        {arrow("M50 48V160")}
        {arrow("M370 48V160")}
        {mediators.length > 0 && (
          <>
            <Node
              x={210}
              y={100}
              width={290}
              lines={["Adjusted for, but may be caused by the group", list(mediators)]}
            />
            {arrow("M110 162L130 125")}
            {arrow("M290 123L310 160")}
          </>
        )}
        <Node x={77} y={185} lines={inTwoLines(capitalised(report.group_names.treated))} kind="main" />
        {arrow("M152 185H266", "main")}
        <Node x={343} y={185} lines={["Resolved within", report.horizon_words]} kind="main" />
        <Node
          x={210}
          y={272}
          width={250}
          lines={["Not measured, and taken to be absent", "the asker's skill, the problem's difficulty"]}
          kind="hidden"
        />
        {arrow("M125 249L100 210", "hidden")}
        {arrow("M295 249L320 210", "hidden")}
      </svg>
      <figcaption>
        The orange arrow is what is estimated. Views, likes and replies come after posting, so they are left
        alone. If the dashed arrows exist, the estimate is biased.
      </figcaption>
    </figure>
  );
}
