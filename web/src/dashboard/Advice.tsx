import type { JSX } from "preact";
import { Worded } from "./States";
import type { Advice } from "./types";

function items(texts: string[]): JSX.Element[] {
  return texts.map((text) => (
    <li>
      <Worded text={text} />
    </li>
  ));
}

export function AdviceView({ advice, evidence = [] }: { advice: Advice; evidence?: string[] }): JSX.Element {
  return (
    <div class="advice">
      <p>
        <Worded text={[advice.meaning, ...evidence].join(" ")} />
      </p>
      {advice.causes.length > 0 && (
        <>
          <h3>Likely causes</h3>
          <ul>{items(advice.causes)}</ul>
        </>
      )}
      {advice.advice.length > 0 && (
        <>
          <h3>What to try</h3>
          <ol>{items(advice.advice)}</ol>
        </>
      )}
      {advice.avoid.map((text) => (
        <p class="avoid">
          <Worded text={text} />
        </p>
      ))}
    </div>
  );
}
