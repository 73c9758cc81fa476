import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { hasEnded } from "../race/outcome";
import { cardOf, SUITS } from "../rules/cards";
import { LooseCard } from "../table/CardFace";
import { stillness } from "../table/Cards";
import type { Slots } from "./Game";
import type { AtTable } from "./Screen";
import { sound } from "./sound";

/** Time for the last cards to go home, and for the fountain to rise. */
const PAUSE_MS = 2400;
/** Long enough that a last, hurried click does not land in the dialog. */
const STILL_PAUSE_MS = 400;

/** Celebrates a win as it happens, and brings up the result of any attempt that has ended. */
export function Ending({ sitting: { state, unconfirmed }, open, onDone }: AtTable & Pick<Slots, "onDone">) {
  const [endedBefore] = useState(hasEnded(state));
  const [due, setDue] = useState(false);
  const justWon = state.status === "won" && !endedBefore;
  const celebrating = justWon && !stillness.matches;

  useEffect(() => {
    if (!hasEnded(state)) return;
    if (justWon) sound("won");
    const timer = setTimeout(() => setDue(true), celebrating ? PAUSE_MS : justWon ? STILL_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [hasEnded(state)]);

  useEffect(() => {
    if (due && !onDone) open("result");
  }, [due]);

  // The news that a race is over may overtake the answer to the move that won it.
  const done = due || (unconfirmed === 0 && !justWon);
  useEffect(() => {
    if (done) onDone?.();
  }, [done, onDone]);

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
