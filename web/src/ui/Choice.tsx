import type { JSX } from "preact";

interface ChoiceProps {
  label: string;
  /** Each value, with its name. */
  options: [string, string][];
  value: string;
  onChange: (value: string) => void;
}

/** A row of buttons, of which one is pressed. */
export function Choice({ label, options, value, onChange }: ChoiceProps): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map(([own, name]) => (
        <button type="button" aria-pressed={own === value} onClick={() => onChange(own)}>
          {name}
        </button>
      ))}
    </div>
  );
}
