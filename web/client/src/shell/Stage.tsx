import type { ComponentChildren } from "preact";
import { Icon } from "../ui/Icon";
import { useTitle } from "../ui/useTitle";
import "./stage.css";

interface Props {
  /** For the browser's tab. */
  title: string;
  heading: ComponentChildren;
  /** Where the way out leads, and what it is called. */
  exit: { href: string; label: string };
  table: ComponentChildren;
  controls: ComponentChildren;
  /** Beside the table on a wide screen, and under it on a narrow one. */
  children: ComponentChildren;
}

/** The frame of a page where a table is watched: the cards take the whole screen, as they do in play. */
export function Stage({ title, heading, exit, table, controls, children }: Props) {
  useTitle(title);
  return (
    <main class="stage">
      <div class="stage-floor felt">
        <header>
          <a class="button quiet square" href={exit.href} aria-label={exit.label}>
            <Icon name="left" />
          </a>
          <h1>{heading}</h1>
        </header>
        <div class="stage-table">{table}</div>
        <div class="stage-controls">{controls}</div>
      </div>
      <div class="stage-side stack">{children}</div>
    </main>
  );
}

/** The way out of an attempt's stage: to its board, its room or the home page. */
export function exitOf({ kind, game, day, room }: { kind: string; game: string; day?: string; room?: string }) {
  if (kind === "daily") return { href: `/board/${game}/${day}`, label: "Go to the board" };
  return room ? { href: `/room/${room}`, label: "Go to the room" } : { href: "/", label: "Go to today’s games" };
}
