import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "../ui/Icon";
import { formatClock } from "../ui/time";
import type { Reel } from "./reel";
import { type Playback, SPEEDS } from "./usePlayback";
import "./replay.css";

interface Props {
  reel: Reel;
  playback: Playback;
  /** A frame to flag on the slider. */
  mark?: number;
}

export function Transport({ reel, playback, mark }: Props) {
  const { frame, last, ms, playing, speed, seek, step, toggle, setSpeed } = playback;
  useKeys(playback);
  const button = (label: string, icon: IconName, onClick: () => void, tone = "quiet") => (
    <button type="button" class={`button square ${tone}`} aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="transport">
      <div class="keys">
        {button("To the start", "first", () => seek(0), "quiet far")}
        {button("Step back", "left", () => step(-1))}
        {button(playing ? "Pause" : "Play", playing ? "pause" : "play", toggle, "primary")}
        {button("Step forward", "right", () => step(1))}
        {button("To the end", "last", () => seek(last), "quiet far")}
      </div>
      <div class="scrubber">
        {mark !== undefined && <i style={{ "--along": mark / (last || 1) }} />}
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={`Step ${frame} of ${last}`}
          max={last}
          value={frame}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <p class="numeric small">
        {reel.timed ? formatClock(ms) : frame}{" "}
        <span class="soft">/ {reel.timed ? formatClock(reel.times[last] ?? 0) : last}</span>
      </p>
      <select
        class="input"
        aria-label="Speed"
        value={speed}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
    </div>
  );
}

const keyHelp = [
  ["Play or pause", "Space"],
  ["Step", "←", "→"],
  ["Start, end", "Home", "End"],
  ["Speed", "−", "+"],
];

export function KeyHelp() {
  return (
    <dl class="key-help soft small">
      {keyHelp.map(([does, ...keys]) => (
        <Fragment key={does}>
          <dt class="row">
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{does}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

function useKeys(playback: Playback): void {
  const latest = useRef(playback);
  latest.current = playback;

  useLayoutEffect(() => {
    function press(event: KeyboardEvent) {
      const { toggle, step, seek, last, speed, setSpeed } = latest.current;
      const shift = (by: number) => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
      const keys: Record<string, () => void> = {
        " ": toggle,
        ArrowLeft: () => step(-1),
        ArrowRight: () => step(1),
        Home: () => seek(0),
        End: () => seek(last),
        "-": () => shift(-1),
        "+": () => shift(1),
        "=": () => shift(1),
      };
      // A focused control keeps the keys that it has its own use for.
      const taken = (event.target as Element).matches(event.key === " " ? "button, select" : "select");
      const action = keys[event.key];
      if (!action || taken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
