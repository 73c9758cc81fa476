import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange(value: T): void;
}

/** A choice of a few, side by side. They are radio buttons, so the arrow keys work. */
export function Segmented<T>({ label, options, value, onChange }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={text} class={option === value ? "chosen" : undefined}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}
