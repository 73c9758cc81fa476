// The seat, the player and the adviser, against a server whose every answer the test gives by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IN_SUIT, position } from "../rules/testing";
import { Adviser } from "./adviser";
import { Player } from "./player";
import { Seat } from "./seat";

const START = position(["KD 5S", "6S", "9H AC"], { stock: 40 });

function sit(t, { view = START, safeMoves = false, autoComplete = true, ...fields } = {}) {
  const sent = [];
  const send = (message) => sent.push(message.type === "move" ? `${message.seq}: ${message.move}` : message.type);
  const seat = new Seat({ attempt: "a" }, send);
  const player = new Player(seat, { settings: () => ({ safeMoves, autoComplete }), tell() {} });
  const adviser = new Adviser(seat, send);
  t.after(() => seat.lost());

  function receive(message) {
    seat.received(message);
    player.proceed();
    adviser.received(message);
  }
  const counts = { seq: 0, moves: 0, undos: 0, status: "playing", elapsed_ms: 0 };
  const state = (more) =>
    receive({ type: "state", attempt: "a", rules: IN_SUIT, epoch: 1, moved_epoch: 0, ...counts, ...view, ...more });
  seat.resume();
  sent.length = 0;
  state(fields);
  return {
    ...{ seat, player, adviser, receive, state },
    ack: (seq, more) => receive({ type: "ack", ...counts, seq, moves: seq, undos: seq, ...more }),
    click: (from) => player.intend({ kind: "move", grip: { from, count: 1 } }),
    draw: () => player.intend({ kind: "draw" }),
    undo: () => player.intend({ kind: "undo", count: 1 }),
    shown: () => seat.sitting.value.shown.position,
    /** What has been sent since the last call. */
    sent: () => sent.splice(0),
  };
}

test("a move shows before its answer, and a refused one is taken back with all after it", (t) => {
  const at = sit(t);
  at.click(0);
  at.draw();
  assert.deepEqual(at.shown().piles[1], ["6S", "5S"]);
  assert.deepEqual(at.sent(), ["1: 1-2", "2: d"]);

  at.receive({ type: "reject", seq: 1, code: "illegal", message: "no" });
  assert.deepEqual(at.shown(), START);
  assert.match(at.player.remark.value.text, /taken back/);

  at.click(2);
  at.receive({ type: "reject", seq: 2, code: "out_of_order", message: "stale" });
  at.state({ epoch: 2 });
  assert.deepEqual(at.sent(), ["play", "1: 3-f"]);
});

test("taps wait in order for a card that is still being drawn", (t) => {
  const at = sit(t);
  at.draw();
  at.click("waste");
  at.click(0);
  assert.deepEqual(at.sent(), ["1: d"]);
  at.ack(1, { drawn: "8H" });
  assert.deepEqual(at.sent(), ["2: 1-2"]);
  assert.deepEqual(at.shown().waste, ["8H"]);

  at.draw();
  at.click("waste");
  at.ack(2);
  at.ack(3, { drawn: "4S" });
  assert.deepEqual(at.sent(), ["3: d", "4: w-2"]);
});

test("tapping a card again while its move waits does not move the card under it", (t) => {
  const at = sit(t, { view: position(["KD 8H 5S", "6S", "9H"], { stock: 40 }) });
  at.draw();
  for (const from of ["waste", 0, 0, "waste"]) at.click(from);
  at.draw();
  at.click("waste");
  at.ack(1, { drawn: "AC" });
  at.ack(2);
  at.ack(3);
  at.ack(4, { drawn: "2C" });
  assert.deepEqual(at.sent(), ["1: d", "2: w-f", "3: 1-2", "4: d", "5: w-f"]);
});

test("after a reconnect only what did not land is sent again", (t) => {
  const at = sit(t);
  at.draw();
  at.click(0);
  at.seat.lost();
  at.click(2);
  at.seat.resume();
  at.state({
    ...position(["KD 5S", "6S", "9H AC"], { stock: 39, waste: "QC" }),
    seq: 1,
    undos: 1,
    epoch: 2,
    moved_epoch: 1,
  });
  assert.deepEqual(at.sent(), ["1: d", "2: 1-2", "play", "2: 1-2", "3: 3-f"]);
  assert.deepEqual(at.shown().waste, ["QC"]);
});

test("the queue is dropped if another socket has acted meanwhile", (t) => {
  const at = sit(t);
  at.seat.lost();
  at.click(0);
  at.click(2);
  at.seat.resume();
  at.state({ seq: 1, epoch: 3, moved_epoch: 2 });
  assert.deepEqual(at.sent(), ["play"]);
  assert.deepEqual(at.shown(), START);
});

test("an uncertain commit is settled by playing the attempt again", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const at = sit(t);
  at.click(0);
  at.receive({ type: "error", code: "unavailable", message: "" });
  t.mock.timers.tick(500);
  at.state({ epoch: 2 });
  assert.deepEqual(at.sent(), ["1: 1-2", "play", "1: 1-2"]);
});

test("a superseded seat neither moves nor resumes by itself", (t) => {
  const at = sit(t);
  at.receive({ type: "error", code: "superseded", message: "" });
  at.click(0);
  at.seat.resume();
  assert.deepEqual(at.sent(), []);
});

test("no more moves are unanswered than the server allows", (t) => {
  const at = sit(t);
  for (let i = 0; i < 40; i++) at.draw();
  assert.equal(at.sent().length, 32);
  at.ack(1, { drawn: "2D" });
  assert.deepEqual(at.sent(), ["33: d"]);
});

test("undo and redo are immediate, and a card once drawn is known", (t) => {
  const at = sit(t);
  at.draw();
  at.ack(1, { drawn: "QC" });
  at.undo();
  assert.deepEqual(at.shown().waste, []);
  at.player.intend({ kind: "redo" });
  assert.deepEqual(at.shown().waste, ["QC"]);
  at.undo();
  at.click(0);
  at.player.intend({ kind: "redo" });
  assert.deepEqual(at.sent(), ["1: d", "2: undo", "3: d", "4: undo", "5: 1-2"]);
});

test("an undo of what was played before the page loaded waits for the server's view", (t) => {
  const at = sit(t, { view: position(["KD", "6S 5S", "9H AC"], { stock: 40 }), seq: 1, undos: 1 });
  at.undo();
  at.undo();
  at.player.intend({ kind: "redo" });
  at.click(2);
  assert.deepEqual(at.sent(), ["2: undo"]);
  at.ack(2, { ...START, undos: 0 });
  assert.deepEqual(at.sent(), ["3: 1-2", "4: 3-f"]);
});

test("safe moves join their gesture, and a click meant for such a card moves no other", (t) => {
  const at = sit(t, { view: position(["7S AH 5S", "6S", "8S"], { stock: 9 }), safeMoves: true });
  at.click(0);
  at.click(0);
  at.draw();
  at.ack(1);
  at.ack(2, { drawn: "AD" });
  assert.deepEqual(at.sent(), ["1: 1-2 1-f", "2: d", "3: w-f"]);
  at.undo();
  assert.deepEqual(at.sent(), ["4: undo"]);
});

test("auto complete follows the move that puts every pile in order, if it is on", (t) => {
  const view = position(["QH KH", "KH"], { foundations: { H: [12, 11] } });
  for (const autoComplete of [true, false]) {
    const at = sit(t, { view, autoComplete });
    at.click(0);
    assert.deepEqual(at.sent(), autoComplete ? ["1: 1-f", "2: finish"] : ["1: 1-f"]);
  }
});

test("an automatic move that was refused is not made again", (t) => {
  const at = sit(t, { view: position(["KH"], { foundations: { H: [13, 12] } }) });
  at.receive({ type: "reject", seq: 1, code: "too_long", message: "" });
  at.state({ epoch: 2 });
  assert.deepEqual(at.sent(), ["1: finish", "play"]);
});

test("a hint is asked for the position on show, and is not shown for another", (t) => {
  const at = sit(t);
  at.click(0);
  at.adviser.ask("hint");
  assert.deepEqual(at.sent(), ["1: 1-2"]);
  at.ack(1);
  at.click(2);
  at.ack(2);
  at.adviser.ask("hint");
  assert.deepEqual(at.sent(), ["hint", "2: 3-f"]);

  at.receive({ type: "hint", seq: 1, verdict: "winnable", move: "3-f" });
  assert.equal(at.adviser.advice.value.type, "thinking");
  assert.deepEqual(at.sent(), ["hint"]);
  at.receive({ type: "hint", seq: 2, verdict: "winnable", move: "d" });
  assert.equal(at.adviser.advice.value.move, "d");
  at.draw();
  assert.equal(at.adviser.advice.value, undefined);
});
