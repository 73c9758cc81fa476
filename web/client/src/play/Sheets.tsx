// The dialogs over the table. One is open at a time.

import type { ComponentChildren } from "preact";
import type { View } from "../api/messages";
import { hasEnded } from "../race/outcome";
import { Result } from "../race/Result";
import { SettingsDialog } from "../settings/SettingsDialog";
import { LooseCard } from "../table/CardFace";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/words";
import type { Question } from "./adviser";
import { Keys } from "./Keys";
import { NewDeal } from "./NewDeal";
import type { AtTable } from "./Screen";

/** A question's sheet is the warning before it. */
export type Sheet =
  Question | "menu" | "new" | "restart" | "resign" | "waste" | "standings" | "settings" | "keys" | "result";

interface Props extends AtTable {
  sheet?: Sheet;
  standings: ComponentChildren;
  result: ComponentChildren;
}

export function Sheets(props: Props) {
  const { sheet, open } = props;
  if (!sheet) return null;
  if (sheet === "settings") return <SettingsDialog onClose={() => open()} />;
  const [title, body] = contents(sheet, props);
  return (
    <Dialog key={sheet} title={title} onClose={() => open()}>
      {body}
    </Dialog>
  );
}

function contents(sheet: Exclude<Sheet, "settings">, props: Props): [title: string, body: ComponentChildren] {
  const { visit, sitting, open, standings, result } = props;
  const { state, shown } = sitting;

  const confirmation = (text: string, label: string, run: () => void, tone = "danger") => (
    <>
      <p>{text}</p>
      <div class="actions">
        <button type="button" class="button" onClick={() => open()}>
          Keep playing
        </button>
        <button
          type="button"
          class={`button ${tone}`}
          onClick={() => {
            open();
            run();
          }}
        >
          {label}
        </button>
      </div>
    </>
  );

  switch (sheet) {
    case "hint":
    case "outlook":
      return [
        "Ask the solver?",
        confirmation(
          "Its help marks this attempt assisted, for good. Assisted attempts rank after all others.",
          "Ask anyway",
          () => visit.adviser.ask(sheet),
          "primary",
        ),
      ];
    case "restart":
      return [
        "Restart this deal?",
        confirmation(
          "The cards go back to the deal, and this cannot be undone. The clock and the move count run on.",
          "Restart",
          () => visit.player.intend({ kind: "restart" }),
        ),
      ];
    case "resign":
      return [
        "Resign?",
        confirmation(
          state.kind === "practice"
            ? "This ends the game. You can then replay it, and see where it could last be won."
            : "This ends your one attempt at this deal. You are ranked by the most cards you had home.",
          "Resign",
          () => visit.player.intend({ kind: "resign" }),
        ),
      ];
    case "new":
      return [
        "New deal",
        <>
          <p class="soft">A winnable deal is one that the solver has won. Turn that off for any shuffle.</p>
          <NewDeal game={state.game} />
        </>,
      ];
    case "result":
      return [
        state.status === "won" ? "You won" : "You resigned",
        <>
          {result ?? <Result attempt={state.attempt} />}
          {state.kind === "practice" && <NewDeal game={state.game} />}
        </>,
      ];
    case "waste":
      return [`The waste: ${count(shown.position.waste.length, "card")}`, <Waste key="waste" view={shown.position} />];
    case "standings":
      return ["Board", standings];
    case "keys":
      return ["Keys", <Keys key="keys" />];
    case "menu":
      return ["Menu", <Menu key="menu" {...props} />];
  }
}

function Waste({ view: { waste, passes_left } }: { view: View }) {
  return (
    <>
      <p class="soft small">
        From the bottom to the top{passes_left > 0 && ", which is the order that a redeal keeps"}.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long waste scrolls, and the keyboard must reach it */}
      <ol class="waste-list" tabIndex={0} aria-label="Cards in the waste">
        {[...waste.entries()].map(([i, card]) => (
          <li key={i}>
            <LooseCard card={card} width={40} />
          </li>
        ))}
      </ol>
    </>
  );
}

function Menu({ sitting: { state, shown }, open }: AtTable) {
  const item = (label: string, sheet: Sheet) => (
    <button type="button" class="button" onClick={() => open(sheet)}>
      {label}
    </button>
  );
  return (
    <div class="game-menu">
      {item("Settings", "settings")}
      {item("Keys", "keys")}
      <a class="button" href={`/games/${state.game}`}>
        How to play
      </a>
      <a class="button" href="/">
        Today’s games
      </a>
      {!hasEnded(state) && shown.undos > 0 && item("Restart", "restart")}
      {hasEnded(state) ? item("Result", "result") : item("Resign", "resign")}
      {state.deal && (
        <CopyButton
          text={`${location.origin}/deal/${state.deal}`}
          label="Copy a link to this deal"
          class="button share"
        />
      )}
    </div>
  );
}
