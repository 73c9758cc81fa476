import type { State } from "../api/messages";
import type { AttemptDetail, Finish, Medal } from "../api/resources";
import { gameName } from "../api/server";
import { medalNames } from "../pacers/Marks";
import { kindLabel } from "../race/outcome";
import { DECKS } from "../rules/cards";
import { formatClock } from "../ui/time";
import { count } from "../ui/words";
import { bannerLine } from "./words";

type Props = { state: State; finish?: Finish } | { state?: undefined; finish: Finish };

/** The result, large. What the table knows is shown until the server has told the rest. */
export function Banner({ state, finish }: Props) {
  const game = finish?.game;
  const known = (game ?? state) as State | AttemptDetail;
  const { status, home, moves } = known;
  const won = status === "won";
  const facts = [
    count(moves, "move") + (won ? "" : ` in ${formatClock(known.elapsed_ms)}`),
    game?.par && `par ${game.par}`,
    game?.first_try && "first try",
    known.assisted && "assisted",
  ];
  return (
    <div class="finish-banner felt">
      <p class="eyebrow">
        {gameName(known.game)} · {finish?.challenge.match && known.kind === "practice" ? "Challenge" : kindLabel(known)}
      </p>
      <div>
        <p class="finish-score numeric">
          {won ? formatClock(game?.time_ms ?? known.elapsed_ms) : home}
          {!won && <small> of {DECKS} home</small>}
        </p>
        <p class="soft finish-facts">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {game?.medal ? <MedalPicture medal={game.medal} /> : <Ring share={game || !won ? home / DECKS : 0} />}
      <p class="finish-verdict">
        {game?.medal && <b data-medal={game.medal}>{medalNames[game.medal]} medal </b>}
        {finish && bannerLine(finish)}
      </p>
    </div>
  );
}

const ROBOT = "M35 60h30v23H35zM50 60v-8M48 51h4M44.5 69v4M55.5 69v4";

/** It bears a pacer's face, and so is not taken for a place. */
function MedalPicture({ medal }: { medal: Medal }) {
  return (
    <svg class="finish-emblem finish-medal" data-medal={medal} viewBox="0 0 100 104" aria-hidden="true">
      <path d="M58 0h24L60 42H38z" fill="#8c2332" />
      <path d="M18 0h24l20 42H40z" fill="#b93445" />
      <circle cx="50" cy="68" r="35" fill="var(--medal)" />
      <path d="M25.3 92.7a35 35 0 0 0 49.4-49.4z" opacity=".1" />
      <circle cx="50" cy="68" r="28.5" fill="none" stroke="#000" stroke-opacity=".22" stroke-width="1.5" />
      <path d={ROBOT} class="finish-medal-face" />
    </svg>
  );
}

/** How much of the way home a game without a medal got. */
function Ring({ share }: { share: number }) {
  return (
    <svg class="finish-emblem finish-ring" viewBox="0 0 100 100" aria-hidden="true">
      <circle cx="50" cy="50" r="42" />
      {share > 0 && <circle cx="50" cy="50" r="42" pathLength="1" stroke-dasharray={`${share} 1`} />}
      {share === 1 && <path d="M32 52l12 12 24-26" />}
      {share > 0 && share < 1 && (
        <text x="50" y="58">
          {Math.floor(100 * share)}%
        </text>
      )}
    </svg>
  );
}
