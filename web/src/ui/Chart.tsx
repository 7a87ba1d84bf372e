import * as Plot from "@observablehq/plot";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { capitalised } from "../format";

export interface Drawing {
  options: (width: number) => Plot.PlotOptions;
  legend?: { name: string; colour: string }[];
}

interface ChartProps {
  title: string;
  /** How many threads it shows. */
  n: string;
  drawing: Drawing;
  /** Shown in place of the chart. */
  shortage?: string | false;
  /** How to read it. */
  children: ComponentChildren;
}

// Plot hides the labels of a log axis that are not round numbers, such as 24 hours.
function withAllLogLabels(options: Plot.PlotOptions): Plot.PlotOptions {
  const { x, marks = [] } = options;
  if (x?.type !== "log" || typeof x.tickFormat !== "function") return options;
  const axis = Plot.axisX(x.ticks as number[], {
    text: x.tickFormat,
    label: x.label,
    labelAnchor: "center",
    labelArrow: false,
  });
  return { ...options, marks: [axis, ...marks] };
}

function Canvas({ title, drawing }: Pick<ChartProps, "title" | "drawing">): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = holder.current;
    if (!element) return;
    setWidth(element.clientWidth);
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0) return;
    const defaults = {
      width,
      height: 280,
      marginLeft: 48,
      marginBottom: 42,
      marginTop: 26,
      className: "plot",
    };
    holder.current?.replaceChildren(Plot.plot({ ...defaults, ...withAllLogLabels(drawing.options(width)) }));
  }, [width, drawing]);
  return <div ref={holder} class="canvas" role="img" aria-label={title} />;
}

export function Shortage({ text }: { text: string }): JSX.Element {
  return <p class="shortage">{capitalised(text)}.</p>;
}

export function Chart({ title, n, drawing, shortage, children }: ChartProps): JSX.Element {
  if (shortage) {
    return (
      <figure>
        <h3>{title}</h3>
        <Shortage text={shortage} />
      </figure>
    );
  }
  return (
    <figure>
      <h3>{title}</h3>
      <ul class="legend">
        {drawing.legend?.map(({ name, colour }) => (
          <li>
            <span class="swatch" style={{ background: colour }} />
            {capitalised(name)}
          </li>
        ))}
      </ul>
      <Canvas title={title} drawing={drawing} />
      <figcaption>
        <b>n = {n}.</b> {children}
      </figcaption>
    </figure>
  );
}
