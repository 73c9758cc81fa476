// The state machine on a bad network: it never freezes, and plays nothing that was not shown.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { UNSEEN } from "../../rules/cards";
import { home } from "../../rules/position";
import { position } from "../../rules/testing";
import { START, start } from "./testing";

const ACES = position(["KD AS", "6S", "9H AC"], { stock: 40 });
/** A game in which one gesture was made before the page loaded. */
const RESUMED = { view: ACES, seq: 1, undos: 1, moves: 1 };

const OUTAGES = {
  closed: (game) => game.disconnect(),
  silent: (game) => game.fallSilent(),
  "open to a server whose database is away": (game) =>
    game.receive({ type: "error", code: "unavailable", message: "" }),
};

/** Reconnects to a server that has stored nothing new, and returns what is then sent. */
function reconnect(game, fields = {}) {
  game.disconnect();
  game.connect();
  game.sent();
  game.state({ epoch: 2, ...fields });
  return game.sent();
}

for (const [name, cut] of Object.entries(OUTAGES)) {
  describe(`with a connection that is ${name}`, () => {
    test("a tap on a face-down card is refused, and the taps after it are played", () => {
      const game = start({ view: ACES });
      cut(game);
      game.draw();
      game.click("waste");
      assert.match(game.table().refusal.text, /stays face down/);
      game.click(0);
      game.click(2);
      assert.equal(home(game.shown()), 2);

      assert.deepEqual(reconnect(game), ["1: d", "2: 1-f", "3: 3-f"]);
      game.ack(1, { drawn: "AH" });
      assert.deepEqual(game.sent(), []);
    });

    test("going back to before the page loaded is refused, and blocks nothing", () => {
      const game = start(RESUMED);
      cut(game);
      game.undo();
      assert.match(game.table().refusal.text, /cannot be undone/);
      game.intend({ kind: "restart" });
      assert.match(game.table().refusal.text, /cannot be restarted/);
      game.click(0);
      game.undo();
      game.click(2);
      assert.equal(home(game.shown()), 1);
      assert.deepEqual(reconnect(game, { seq: 1, undos: 1 }), ["2: 1-f", "3: undo", "4: 3-f"]);
    });

    test("a hint is refused, and is not asked for later", () => {
      const game = start();
      cut(game);
      game.ask("hint");
      assert.equal(game.table().advice, undefined);
      assert.match(game.table().refusal.text, /solver cannot be asked/);
      assert.deepEqual(reconnect(game), []);
    });

    test("a tap that was waiting when it failed is refused, and those behind it go ahead", () => {
      const game = start({ view: ACES });
      game.draw();
      game.click("waste");
      game.click(0);
      cut(game);
      assert.match(game.table().refusal.text, /stays face down/);
      assert.equal(home(game.shown()), 1);
    });

    test("taps are refused while an undo's position is unknown, but the player can resign", () => {
      const game = start(RESUMED);
      game.undo();
      cut(game);
      game.click(0);
      assert.match(game.table().refusal.text, /position that you went back to/);
      game.intend({ kind: "resign" });
      assert.deepEqual(reconnect(game, { seq: 1, undos: 1 }), ["2: undo", "3: resign"]);
    });

    test("a tap after resigning is refused with the reason", () => {
      const game = start();
      cut(game);
      game.intend({ kind: "resign" });
      game.draw();
      assert.match(game.table().refusal.text, /You have resigned/);
    });
  });
}

test("a tap waits no more than a second for its card, and the late ack then plays nothing", () => {
  const game = start({ view: ACES });
  game.draw();
  game.click("waste");
  game.click(0);
  game.wait(999);
  assert.equal(game.table().responsive, true);
  game.wait(1);
  assert.equal(game.table().responsive, false);
  assert.match(game.table().refusal.text, /stays face down/);

  game.ack(1, { drawn: "AH" });
  assert.equal(game.table().responsive, true);
  assert.deepEqual(game.sent(), ["1: d", "2: 1-f"]);
});

test("acks that keep coming are never late, and neither is a server that owes none", () => {
  const game = start();
  game.draw();
  game.draw();
  for (const seq of [1, 2]) {
    game.wait(900);
    assert.equal(game.table().responsive, true);
    game.ack(seq, { drawn: "QC" });
  }
  game.wait(5000);
  assert.equal(game.table().responsive, true);
});

test("any message ends a silence", () => {
  const game = start();
  game.fallSilent();
  assert.equal(game.table().offline, true);
  game.receive({ type: "pong" });
  assert.equal(game.table().offline, false);
});

test("a tap that waited does not move a card that has landed on the one it meant", () => {
  const game = start({ view: position(["KD 6S", "7S", ""], { stock: 40 }) });
  game.draw();
  game.click("waste");
  game.click(0);
  game.ack(1, { drawn: "5S" });
  assert.deepEqual(game.sent(), ["1: d", "2: w-1"]);
  assert.match(game.table().refusal.text, /cards changed/);
});

test("cards whose acks were lost across a redeal are face up when they are drawn again", () => {
  const piles = ["KD", "6S"];
  const game = start({ view: position(piles, { stock: 3 }) });
  for (let i = 0; i < 6; i++) game.draw();
  assert.deepEqual(game.sent(), ["1: d", "2: d", "3: d", "4: r", "5: d", "6: d"]);
  const stored = { ...position(piles, { stock: 1, waste: "2C 9D" }), passes_left: 0 };
  reconnect(game, { ...stored, seq: 6, undos: 6, moved_epoch: 1 });

  game.draw();
  assert.equal(game.shown().waste.at(-1), UNSEEN);
  game.ack(7, { drawn: "5S" });
  assert.deepEqual(game.shown().waste, ["2C", "9D", "5S"]);
  game.click("waste");
  assert.deepEqual(game.sent(), ["7: d", "8: w-2"]);
});

test("a win made offline cannot be undone, as the server would refuse that", () => {
  const foundations = { C: [13, 13], D: [13, 13], H: [13, 12], S: [13, 13] };
  const game = start({ view: position(["KH"], { foundations }), autoComplete: false });
  game.disconnect();
  game.click(0);
  game.undo();
  assert.deepEqual(reconnect(game), ["1: 1-f"]);
});

test("a question whose answer was lost is asked again", () => {
  const game = start({ view: START });
  game.ask("hint");
  assert.deepEqual(reconnect(game), ["hint"]);
});

test("a tab that comes back takes the game only if nobody has moved since, unless the player asks", () => {
  const game = start({ epoch: 4 });
  game.disconnect();
  game.click(0);
  game.connect();
  assert.deepEqual(game.lastMessage(), { type: "play", attempt: "a", epoch: 4 });
  game.receive({ type: "error", code: "superseded", message: "", for: "play" });
  assert.equal(game.table().superseded, true);

  game.session.dispatch({ type: "takeBack" });
  assert.deepEqual(game.lastMessage(), { type: "play", attempt: "a" });
  game.state({ seq: 1, epoch: 6, moved_epoch: 5 });
  assert.deepEqual(game.shown(), START);
  assert.match(game.table().refusal.text, /went on elsewhere/);
});

test("a tab that loads in the background takes the game only when it is shown", () => {
  const game = start({ hidden: true });
  assert.deepEqual(game.sent(), []);
  game.session.dispatch({ type: "visibility", visible: true });
  assert.deepEqual(game.sent(), ["play"]);
});

test("a resignation that waits for the server is shown as one", () => {
  const game = start();
  game.disconnect();
  assert.equal(game.table().resigning, false);
  game.intend({ kind: "resign" });
  assert.equal(game.table().resigning, true);
});

test("while a deal is being proved, it is asked for at least every two seconds", () => {
  const game = start();
  game.disconnect();
  game.connect();
  for (let tries = 0; tries < 8; tries++) {
    game.sent();
    game.receive({ type: "error", for: "play", code: "not_ready", message: "" });
    game.wait(2_000);
    assert.deepEqual(game.sent(), ["play"]);
  }
});
