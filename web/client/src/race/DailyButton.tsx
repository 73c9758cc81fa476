import type { Daily } from "../api/resources";
import { gameName } from "../api/server";
import { hasEnded } from "./outcome";

interface Props {
  daily: Daily;
  /** Whether it is today's. No other daily can be started. */
  today: boolean;
  class?: string;
  /** Something beside it matters more. */
  plain?: boolean;
  /** It is one of a list, and says only one word. */
  short?: boolean;
}

/** A link that starts the user's attempt at a daily, resumes it, or shows its result. */
export function DailyButton({ daily: { game, mine }, today, class: size = "", plain, short }: Props) {
  if (!mine && !today) return null;
  const ended = hasEnded(mine);
  const [text, word] = ended
    ? ["See your result", "Result"]
    : mine
      ? ["Resume", "Resume"]
      : ["Play today’s deal", "Play"];
  return (
    <a
      class={`button ${size} ${ended || plain ? "" : "primary"}`}
      href={mine ? `/play/${mine.attempt}` : `/daily/${game}`}
      aria-label={`${text}: ${gameName(game)}`}
    >
      {short ? word : text}
    </a>
  );
}
