import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { hasEnded } from "../race/outcome";
import { cardOf, SUITS } from "../rules/cards";
import { LooseCard } from "../table/CardFace";
import { stillness } from "../table/Cards";
import type { AtTable } from "./Screen";
import { sound } from "./sound";

/** Time for the last cards to go home, and for the fountain to rise. */
const PAUSE_MS = 2400;
/** Long enough that a last, hurried click does not land in the dialog. */
const STILL_PAUSE_MS = 400;

/** Celebrates a win as it happens, and brings up the result of any attempt that has ended. */
export function Ending({ sitting: { state }, open }: AtTable) {
  const [endedBefore] = useState(hasEnded(state));
  const justWon = state.status === "won" && !endedBefore;
  const celebrating = justWon && !stillness.matches;

  useEffect(() => {
    if (!hasEnded(state)) return;
    if (justWon) sound("won");
    const timer = setTimeout(() => open("result"), celebrating ? PAUSE_MS : justWon ? STILL_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [hasEnded(state)]);

  return celebrating ? <Fountain /> : null;
}

const COURT = [1, 11, 12, 13].flatMap((rank) => SUITS.map((suit) => cardOf(rank, suit)));
const THROWN = [...COURT, ...COURT, ...COURT];

/** The Aces and the court leap from the bottom of the screen. */
function Fountain() {
  const root = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    for (const [i, card] of [...(root.current?.children ?? [])].entries()) {
      const timing = { duration: 1900 + 700 * Math.random(), delay: 500 + 55 * i };
      const [across, up] = [110 * (Math.random() - 0.5), 55 + 50 * Math.random()];
      card.animate({ translate: ["0", `${across}vw`] }, timing);
      card.animate(
        [
          { transform: "none", easing: "cubic-bezier(.33,.66,.66,1)" },
          { transform: `translateY(-${up}vh) rotate(${across * 3}deg)`, easing: "cubic-bezier(.33,0,.66,.33)" },
          { transform: `translateY(60px) rotate(${across * 6}deg)` },
        ],
        timing,
      );
    }
  }, []);

  return (
    <div ref={root} class="fountain" aria-hidden="true">
      {[...THROWN.entries()].map(([i, card]) => (
        <LooseCard key={i} card={card} width={innerWidth < 900 ? 56 : 92} />
      ))}
    </div>
  );
}
