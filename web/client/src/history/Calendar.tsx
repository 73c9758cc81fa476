import type { ComponentChildren } from "preact";
import { daysOf, weekday } from "../ui/days";
import "./history.css";

const weekdays = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

interface Props {
  month: string;
  /** Draws a day that has something to show, given its number as a label. */
  children(day: string, label: ComponentChildren): ComponentChildren;
}

export function Calendar({ month, children }: Props) {
  return (
    <div class="calendar">
      {weekdays.map((name) => (
        <span key={name} class="weekday" aria-hidden="true">
          {name}
        </span>
      ))}
      {daysOf(month).map((day, i) => {
        const label = <time dateTime={day}>{i + 1}</time>;
        return (
          <div key={day} style={{ gridColumn: weekday(day) }}>
            {children(day, label) || <div class="day blank">{label}</div>}
          </div>
        );
      })}
    </div>
  );
}
