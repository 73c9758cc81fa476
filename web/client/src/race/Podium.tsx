import type { Entry } from "../api/messages";
import { Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { winTimeFormat } from "../ui/time";
import "./event.css";

export interface Step {
  name: string;
  /** A line each, under the name. */
  notes: string[];
  /** Its step is lit. */
  scored: boolean;
}

/** The steps of a race's first three. As on every board, only an unassisted win stands out. */
export function stepsOf(entries: Entry[], time = winTimeFormat(entries)): Step[] {
  return entries.slice(0, 3).map(({ name, won, ended, assisted, time_ms, home }) => {
    const notes = won ? [time(time_ms)] : [`${home} home`, ended ? "resigned" : "unfinished"];
    return { name, notes: assisted ? [...notes, "assisted"] : notes, scored: won && !assisted };
  });
}

const longestWord = (name: string) => Math.max(...name.split(" ").map((word) => [...word].length));

/** The first three of `steps`, of which the first is the winner. An empty step says `vacant`. It belongs on the felt. */
export function Podium({ steps, vacant }: { steps: Step[]; vacant?: string }) {
  return (
    <ol class="podium" aria-label="Podium">
      {[1, 2, 3].map((place) => {
        const step = steps[place - 1];
        if (!step) {
          return (
            <li key={place} class={`step-${place}`} aria-hidden="true">
              {place === steps.length + 1 && <span class="soft">{vacant}</span>}
              <b class="vacant">{place}</b>
            </li>
          );
        }
        const { name, notes, scored } = step;
        return (
          <li key={`${place} ${name}`} class={`step-${place}`} style={{ "--letters": longestWord(name) }} title={name}>
            {place === 1 && scored && <Icon path="M4 19L2 7l6 4 4-7 4 7 6-4-2 12z" />}
            <Name name={name} />
            {notes.map((note) => (
              <span key={note} class="soft numeric">
                {note}
              </span>
            ))}
            <b class={scored ? "scored" : undefined}>{place}</b>
          </li>
        );
      })}
    </ol>
  );
}
