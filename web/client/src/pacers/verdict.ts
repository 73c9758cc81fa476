import type { AttemptDetail, Pacer } from "../api/resources";
import { formatClock } from "../ui/time";

type Facts = Pick<
  AttemptDetail,
  "pacers" | "medal" | "status" | "time_ms" | "assisted" | "held" | "struck" | "late" | "head_start"
>;

/** Says what an ended game's medal is for, in words that follow its name, and how far off the next is. Or why it earned none. */
export function verdict(game: Facts): string {
  const { pacers, medal, time_ms } = game;
  const at = pacers.findIndex((pacer) => pacer.medal === medal);
  const [beaten, next] = at < 0 ? [undefined, pacers.at(-1)] : [pacers[at], pacers[at - 1]];
  if (!beaten) return obstacle(game) ?? missed(next, time_ms);
  const how = beaten.won ? ` by ${gap(time_ms, beaten.time_ms)}` : ", which lost this deal";
  return `for beating the ${beaten.name}${how}. ${missed(next, time_ms)}`.trim();
}

/** What keeps a game from any medal, however quick it was. */
function obstacle({ pacers, status, assisted, held, struck, late, head_start }: Facts): string | undefined {
  if (status !== "won") return howToEarn(pacers);
  if (struck) return "A struck win earns no medal.";
  if (assisted) return "An assisted win earns no medal.";
  if (late) return "A win after the close earns no medal.";
  if (head_start) return "A game that starts from the middle earns no medal.";
  return held ? "A held win earns its medal only once it is cleared." : undefined;
}

function howToEarn(pacers: Pacer[]): string {
  if (pacers.some(({ won }) => won)) return "To earn a medal, win faster than a pacer.";
  return "No pacer won this deal. A medal takes a win, at any speed.";
}

function missed(pacer: Pacer | undefined, myTime: number): string {
  if (!pacer) return "";
  if (pacer.time_ms === myTime) return `You tied with the ${pacer.name}, and its medal takes a faster time.`;
  return `The ${pacer.name} was ${gap(pacer.time_ms, myTime)} faster.`;
}

/** The difference between two times as they are shown, in whole seconds, so that a reader's own sum agrees. */
export function gap(faster: number, slower: number): string {
  return slower - faster < 1000 ? "under a second" : formatClock(slower - (faster - (faster % 1000)));
}
