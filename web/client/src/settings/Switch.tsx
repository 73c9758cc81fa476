import "./settings.css";

interface Props {
  label: string;
  about?: string;
  on: boolean;
  onChange(on: boolean): void;
}

export function Switch({ label, about, on, onChange }: Props) {
  return (
    <label class="switch">
      <span>
        <b>{label}</b> {about && <span class="soft small">{about}</span>}
      </span>
      <input
        type="checkbox"
        role="switch"
        checked={on}
        aria-checked={on}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}
