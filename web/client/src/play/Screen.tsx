import { useEffect, useState } from "preact/hooks";
import { GhostStrip } from "../race/GhostStrip";
import { LiveBoard } from "../race/LiveBoard";
import { hasEnded } from "../race/outcome";
import type { Grip } from "../rules/gestures";
import { home } from "../rules/position";
import { settings } from "../settings/settings";
import { Table } from "../table/Table";
import { useKeys } from "../ui/useKeys";
import { useTitle } from "../ui/useTitle";
import type { Question } from "./adviser";
import { Ending } from "./Ending";
import type { Slots } from "./Game";
import { Notice } from "./Notice";
import { Places } from "./Places";
import { type Sheet, Sheets } from "./Sheets";
import type { Sitting } from "./seat";
import { Toolbar } from "./Toolbar";
import { TopBar } from "./TopBar";
import { cardsOf } from "./usePointer";
import type { Visit } from "./visit";
import "./screen.css";
import "./sheets.css";
import "./slips.css";

export interface AtTable {
  visit: Visit;
  sitting: Sitting;
  open(sheet?: Sheet): void;
  /** Asks the solver, after a warning if that would mark the attempt. */
  ask(question: Question): void;
}

/** Where standings fit beside the table, and New deal above it. */
const roomy = matchMedia("(min-width: 1100px) and (min-height: 560px)");

function useRoomy(): boolean {
  const [matches, setMatches] = useState(roomy.matches);
  useEffect(() => {
    const update = () => setMatches(roomy.matches);
    roomy.addEventListener("change", update);
    return () => roomy.removeEventListener("change", update);
  }, []);
  return matches;
}

export function Screen({ visit, sitting, aside, result, onDone }: Slots & Pick<AtTable, "visit" | "sitting">) {
  const { state, shown } = sitting;
  const { player, adviser, seat } = visit;
  const view = shown.position;
  const [sheet, open] = useState<Sheet>();
  const [hand, setHand] = useState<{ grip: Grip; cards: string }>();
  const held = hand && hand.cards === cardsOf(view, hand.grip) ? hand.grip : undefined;
  if (hand && !held) setHand(undefined);
  const isRoomy = useRoomy();
  useTitle(state.kind === "daily" ? `Daily ${state.rules.name}` : state.rules.name);

  const playing = !hasEnded(state) && !seat.failure.value;
  const standings = aside ?? (state.kind === "daily" && state.day && <LiveBoard game={state.game} day={state.day} />);
  const advice = adviser.advice.value;
  const hint = advice?.type === "hint" ? advice.move : undefined;
  const at = { visit, sitting, open, ask };

  function ask(question: Question) {
    if (state.kind === "practice" || state.assisted) adviser.ask(question);
    else open(question);
  }

  const undo = () => player.intend({ kind: "undo", count: 1 });
  const redo = () => player.intend({ kind: "redo" });
  useKeys({
    "?": () => open("keys"),
    ...(playing && {
      u: undo,
      "ctrl+z": undo,
      r: redo,
      "ctrl+y": redo,
      "ctrl+shift+z": redo,
      h: () => ask("hint"),
      o: () => ask("outlook"),
      p: () => hint && player.intend({ kind: "line", line: hint }),
    }),
  });

  return (
    <div class={`game ${settings.value.leftHanded ? "left-handed" : ""}`} data-unconfirmed={sitting.unconfirmed}>
      <main class="felt">
        <TopBar {...at} roomy={isRoomy} />
        {state.kind !== "practice" && (
          <div class="rivals">
            <GhostStrip attempt={state.attempt} game={state.game} day={state.day} home={home(view)} />
          </div>
        )}
        <div class={seat.failure.value ? "cloth stale" : "cloth"}>
          <Table view={view} hint={held ? undefined : hint} held={held}>
            {(layout) => (
              <>
                {playing && (
                  <Places
                    {...{ rules: state.rules, view, layout, player, held }}
                    hold={(grip) => setHand(grip && { grip, cards: cardsOf(view, grip) })}
                    browseWaste={() => open("waste")}
                    say={(words) => visit.say(words)}
                  />
                )}
                <Notice {...at} layout={layout} />
              </>
            )}
          </Table>
        </div>
        <Toolbar {...at} {...{ playing, undo, redo }} roomy={isRoomy} hasStandings={!!standings} />
        <Spoken visit={visit} />
      </main>
      {isRoomy && standings && <aside aria-label="Board">{standings}</aside>}
      <Ending {...at} onDone={onDone} />
      <Sheets {...at} sheet={sheet} standings={standings} result={result} />
    </div>
  );
}

function Spoken({ visit }: { visit: Visit }) {
  return (
    <div class="visually-hidden" role="log" aria-label="Moves">
      {visit.spoken.value.map(({ key, words }) => (
        <p key={key}>{words}</p>
      ))}
    </div>
  );
}
