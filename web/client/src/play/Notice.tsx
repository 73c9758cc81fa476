// The one slip of paper on the felt, which says what matters most just now.

import { useEffect } from "preact/hooks";
import type { Hint, Outlook } from "../api/messages";
import { hasEnded } from "../race/outcome";
import { finishMoves } from "../rules/automatic";
import { describeMove } from "../rules/describe";
import { parseMove } from "../rules/notation";
import { settings } from "../settings/settings";
import { extent, type Layout, pileBox, type Slot } from "../table/layout";
import { Icon } from "../ui/Icon";
import { count, sentence } from "../ui/words";
import type { Advice } from "./adviser";
import { Guide } from "./Guide";
import type { AtTable } from "./Screen";

const REMARK_MS = 4000;
const SLIP_HEIGHT = 80;

type Choice = [label: string, run: () => void];

interface Slip {
  title?: string;
  text?: string;
  /** The first is the one suggested. */
  choices?: Choice[];
  dismiss?(): void;
}

export function Notice({ layout, ...at }: AtTable & { layout: Layout }) {
  const { remark } = at.visit.player;
  useEffect(() => {
    const timer = setTimeout(() => {
      remark.value = undefined;
    }, REMARK_MS);
    return () => clearTimeout(timer);
  }, [remark.value]);

  const slip = choose(at);
  const { state, shown } = at.sitting;
  const guiding = !slip && !settings.value.guided && state.kind === "practice";
  // It must not hide the top card of a pile, so it goes over the top bar when one comes near.
  const crowded = shown.position.piles.some((pile, i) => {
    const slot = layout.piles[i] as Slot;
    const [top, room] = [pileBox(slot, pile.length - 1, pile.length), extent(slot)];
    return top.y + top.h / 2 > room.y + room.h - SLIP_HEIGHT;
  });
  return (
    <div
      class={slip && crowded ? "notices aloft" : "notices"}
      style={{ "--floor": layout.shape === "tall" ? `${layout.stock.y}px` : "100%" }}
    >
      <div role="status">{slip && <Paper key={slip.title} {...slip} />}</div>
      {guiding && <Guide rules={state.rules} />}
    </div>
  );
}

function Paper({ title, text, choices = [], dismiss }: Slip) {
  return (
    <div class="slip">
      <p>
        {title && <b>{title}</b>} {text}
      </p>
      {(choices.length > 0 || dismiss) && (
        <div class="row">
          {choices.map(([label, run], i) => (
            <button key={label} type="button" class={`button compact ${i === 0 ? "primary" : ""}`} onClick={run}>
              {label}
            </button>
          ))}
          {dismiss && (
            <button type="button" class="button compact quiet" aria-label="Dismiss" onClick={dismiss}>
              <Icon name="close" />
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function choose(at: AtTable): Slip | undefined {
  const { visit, sitting, open } = at;
  const { player, adviser, seat } = visit;
  const { state, shown, unconfirmed } = sitting;
  const [remark, advice] = [player.remark.value, adviser.advice.value];

  if (seat.failure.value) {
    const choices: Choice[] = [["Play here", () => visit.takeBack()]];
    return { title: "This game is open somewhere else.", text: "Another tab or device has taken over.", choices };
  }
  if (hasEnded(state)) {
    return {
      title: state.status === "won" ? "You won." : "You resigned.",
      choices: [["See the result", () => open("result")]],
    };
  }
  if (remark) return { text: remark.text };
  if (sitting.stalled) {
    return { title: "Waiting for the server.", text: "Your moves are kept, and will be sent when it is back." };
  }
  if (advice) return { ...advise(advice, at), dismiss: () => adviser.dismiss() };
  if (state.status === "stuck" && unconfirmed === 0) {
    const waysBack: Choice[] = [
      ["Undo", () => player.intend({ kind: "undo", count: 1 })],
      ["Find a way back", () => at.ask("outlook")],
      ["Restart", () => open("restart")],
    ];
    const wayOut: Choice =
      state.kind === "practice" ? ["New deal", () => open("new")] : ["Resign", () => open("resign")];
    return { title: "You are stuck.", text: "No move leads anywhere.", choices: shown.undos > 0 ? waysBack : [wayOut] };
  }
  if (finishMoves(shown.position).length > 0) {
    return { title: "Every pile is in order.", choices: [["Play it out", () => player.intend({ kind: "finish" })]] };
  }
  return undefined;
}

function advise(advice: Advice, at: AtTable): Slip {
  if (advice.type === "thinking") return { text: "The solver is looking…" };
  if (advice.type === "unanswered") return { title: "No answer.", text: sentence(advice.message) };
  return advice.type === "hint" ? hintSlip(advice, at) : outlookSlip(advice, at);
}

function hintSlip({ verdict, move: line = "" }: Hint, { visit, sitting, ask }: AtTable): Slip {
  const title = {
    winnable: "Hint:",
    unwinnable: "This position is lost.",
    unknown: "No win found, and none ruled out.",
  }[verdict];
  const move = parseMove(line);
  const back: Choice[] =
    verdict !== "winnable" && sitting.shown.undos > 0 ? [["Find a way back", () => ask("outlook")]] : [];
  if (!move) return { title, text: "No move is left.", choices: back };
  return {
    title,
    text: `${verdict === "winnable" ? "" : "Best try: "}${describeMove(sitting.shown.position, move)}.`,
    choices: [["Play it", () => visit.player.intend({ kind: "line", line })], ...back],
  };
}

function outlookSlip({ verdict, back }: Outlook, { visit, ask }: AtTable): Slip {
  if (verdict === "winnable")
    return { title: "Yes.", text: "The solver wins from here.", choices: [["Hint", () => ask("hint")]] };
  const title =
    verdict === "unwinnable" ? "No. This position is lost." : "Not settled. No win was found, and none ruled out.";
  if (!back) return { title, text: "No earlier position is known to win." };
  return {
    title,
    text: `The last position known to win is ${count(back, "undo")} back.`,
    choices: [["Go back there", () => visit.player.intend({ kind: "undo", count: back })]],
  };
}
