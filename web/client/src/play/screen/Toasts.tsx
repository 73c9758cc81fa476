// The message over the table. Only the most important one is shown.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Hint, Outlook } from "../../api/messages";
import { finishMoves } from "../../rules/automatic";
import { describeMove } from "../../rules/describe";
import { parseMove } from "../../rules/notation";
import { around, extent, type Layout, pileBox, type Slot } from "../../table/layout";
import { CardText } from "../../ui/CardText";
import { absorbSecondClick } from "../../ui/doubleClick";
import { Icon } from "../../ui/Icon";
import { count, sentence } from "../../ui/words";
import type { Advice } from "../machine/state";
import type { ScreenProps } from "./props";

const TOAST_HEIGHT = 80;

const WAITING_FOR = {
  hint: "The solver is looking for a move that wins…",
  outlook: "The solver is looking for a win from here…",
};

type Choice = [label: string, run: () => void];

interface Toast {
  title?: string;
  text?: string;
  /** Why a hinted move is good. */
  reason?: string;
  /** The first is the one suggested. */
  choices?: Choice[];
  dismiss?(): void;
}

export function Toasts({ layout, ...props }: ScreenProps & { layout: Layout }) {
  const toast = mostImportant(props);
  const { shown } = props.table;
  const area = around(layout.piles.map(extent));
  // A toast must not hide the top card of a pile, so it moves up over the top bar when a pile grows long.
  const crowded = shown.position.piles.some((pile, i) => {
    const top = pileBox(layout.piles[i] as Slot, pile.length - 1, pile.length);
    return top.y + top.h / 2 > area.y + area.h - TOAST_HEIGHT;
  });
  const node = useRef<HTMLDivElement>(null);
  // Only when the words change: the room that is made alters the layout, and with it perhaps `crowded`.
  useLayoutEffect(() => {
    if (toast?.choices && crowded && node.current) return askForRoom(node.current);
  }, [toast?.title, toast?.text]);
  return (
    <div
      ref={node}
      class={toast && crowded ? "toasts at-top" : "toasts"}
      style={{ "--toast-bottom": layout.shape === "tall" ? `${layout.stock.y}px` : "100%" }}
    >
      <div role="status">{toast && <ToastBox key={toast.title} {...toast} />}</div>
    </div>
  );
}

/** Tells the table how far a toast over the top bar reaches into it. Returns a function that gives the room back. */
function askForRoom(toast: HTMLElement): () => void {
  const table = toast.closest(".table-area") as HTMLElement;
  const overlap = toast.getBoundingClientRect().bottom - table.getBoundingClientRect().top;
  table.style.setProperty("--toast-overlap", `${Math.max(0, Math.ceil(overlap))}px`);
  return () => table.style.removeProperty("--toast-overlap");
}

/** A button's action removes its toast, which leaves a card or another toast under the pointer. */
const once = (run: () => void) => () => {
  absorbSecondClick();
  run();
};

function ToastBox({ title, text, reason, choices = [], dismiss }: Toast) {
  const buttons = choices.length + (dismiss ? 1 : 0);
  return (
    <div class={`toast ${buttons > 0 ? "with-buttons" : ""} ${buttons < 3 ? "one-row" : ""}`}>
      <p>
        {title && <b>{title}</b>} {text} {reason && <CardText text={reason} />}
      </p>
      {buttons > 0 && (
        <div class="row">
          {choices.map(([label, run], i) => (
            <button key={label} type="button" class={`button compact ${i === 0 ? "primary" : ""}`} onClick={once(run)}>
              {label}
            </button>
          ))}
          {dismiss && (
            <button type="button" class="button compact quiet" aria-label="Dismiss" onClick={once(dismiss)}>
              <Icon name="close" />
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function mostImportant(props: ScreenProps): Toast | undefined {
  const { session, table, open } = props;
  const { attempt, shown, ended, unconfirmed, refusal, advice } = table;
  const dismiss = () => session.dispatch({ type: "dismissAdvice" });

  if (table.superseded) {
    const choices: Choice[] = [["Play here", () => session.dispatch({ type: "takeBack" })]];
    return { title: "This game is open somewhere else.", text: "Another tab or device has taken over.", choices };
  }
  if (ended) {
    return {
      title: attempt.status === "won" ? "You won." : "You resigned.",
      choices: [["See the result", () => open("result")]],
    };
  }
  if (refusal) return { title: refusal.title, text: refusal.text };
  if (!table.responsive && table.resigning) {
    return { title: "You have resigned.", text: "The server will be told when it is back." };
  }
  if (!table.responsive && unconfirmed > 0) {
    return {
      title: "Waiting for the server.",
      text: "Your moves are kept. They are sent when it is back.",
    };
  }
  if (!table.responsive && advice?.type === "thinking") {
    return { title: "Waiting for the server to come back.", text: "The solver will answer then.", dismiss };
  }
  if (advice) return { ...adviceToast(advice, props), dismiss };
  if (attempt.status === "stuck" && unconfirmed === 0) {
    const waysBack: Choice[] = [
      ["Undo", () => session.intend({ kind: "undo", count: 1 })],
      ["Find a way back", () => props.ask("outlook")],
      ["Restart", () => open("restart")],
    ];
    const wayOut: Choice =
      attempt.kind === "practice" ? ["New deal", () => open("new")] : ["Resign", () => open("resign")];
    return { title: "You are stuck.", text: "No move leads anywhere.", choices: shown.undos > 0 ? waysBack : [wayOut] };
  }
  if (finishMoves(shown.position).length > 0) {
    return { title: "Every pile is in order.", choices: [["Play it out", () => session.intend({ kind: "finish" })]] };
  }
  if (table.offline) return { title: "No connection.", text: "You can play on with the cards that you can see." };
  return undefined;
}

function adviceToast(advice: Advice, props: ScreenProps): Toast {
  if (advice.type === "thinking") return { text: WAITING_FOR[advice.question] };
  if (advice.type === "unanswered") return { title: "No answer.", text: sentence(advice.message) };
  return advice.type === "hint" ? hintToast(advice, props) : outlookToast(advice, props);
}

/** Puts the cause of a loss, if the solver gave one, before the rest of its answer. */
function after(cause: string | undefined, text: string): string {
  return cause ? `${cause} ${text}` : text;
}

function hintToast({ verdict, move: line = "", reason, cause }: Hint, { session, table, ask }: ScreenProps): Toast {
  const title = {
    winnable: "Hint:",
    unwinnable: "This position is lost.",
    unknown: "No win found, and none ruled out.",
  }[verdict];
  const move = parseMove(line);
  const back: Choice[] =
    verdict !== "winnable" && table.shown.undos > 0 ? [["Find a way back", () => ask("outlook")]] : [];
  if (!move) return { title, text: "No move is left.", choices: back };
  const play: Choice = ["Play it", () => session.intend({ kind: "line", line })];
  const text = `${verdict === "winnable" ? "" : "Best try: "}${describeMove(table.shown.position, move)}.`;
  // In a lost position no reason makes a move good, and the way back is the thing to choose.
  if (verdict === "unwinnable") return { title, text: after(cause, text), choices: [...back, play] };
  return { title, text, reason, choices: [play, ...back] };
}

function outlookToast({ verdict, back, cause }: Outlook, { session, ask }: ScreenProps): Toast {
  if (verdict === "winnable")
    return { title: "Yes.", text: "The solver wins from here.", choices: [["Hint", () => ask("hint")]] };
  const title =
    verdict === "unwinnable" ? "No. This position is lost." : "Not settled. No win was found, and none ruled out.";
  if (!back) return { title, text: after(cause, "No earlier position is known to win.") };
  return {
    title,
    text: after(cause, `The last position known to win is ${count(back, "undo")} back.`),
    choices: [["Go back there", () => session.intend({ kind: "undo", count: back })]],
  };
}
