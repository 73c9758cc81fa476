import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { finishMoves, isSafe } from "./automatic";
import { moveText, words } from "./notation";
import { cardsAt, play, sources } from "./position";
import { frames } from "./replay";

// engine/vectors_test.go writes these games, and fails when they are stale.
const vectors = readFileSync(new URL("vectors.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

for (const [n, { rules, deal, steps }] of vectors.entries()) {
  test(`game ${n + 1}, of ${rules.name}, goes as it does in the engine`, () => {
    const positions = frames(
      rules,
      deal,
      steps.map((step) => step.action),
    );
    assert.ok(steps.some((step) => step.view));
    for (const [i, step] of steps.entries()) {
      if (!step.view) continue;
      const position = positions[i + 1];
      const { upcoming, ...view } = position;
      assert.deepEqual(view, step.view);
      assert.equal(upcoming.length, view.stock);

      const targets = ["foundation", ...view.piles.keys()];
      const candidates = [...sources(view).flatMap((from) => targets.map((to) => moveText(from, to))), "d", "r"];
      const legal = candidates.filter((move) => play(rules, position, move));
      assert.deepEqual(legal, words(step.legal ?? ""));

      const safe = sources(view).filter(
        (from) => cardsAt(view, from).length && isSafe(rules, view, cardsAt(view, from).at(-1)),
      );
      assert.deepEqual(
        safe.map((from) => moveText(from, "foundation").slice(0, -2)),
        step.safe ?? [],
      );
      assert.deepEqual(finishMoves(view), words(step.finish ?? ""));
    }
  });
}

test("the engine's games reach a redeal, an undo, a safe card and auto complete", () => {
  const steps = vectors.flatMap((vector) => vector.steps);
  for (const action of ["r", "undo", "undo 2", "restart", "finish"]) {
    assert.ok(
      steps.some((step) => step.action === action),
      action,
    );
  }
  assert.ok(steps.some((step) => step.safe));
});

test("a replay names its first illegal move", () => {
  const [{ rules, deal }] = vectors;
  assert.throws(() => frames(rules, deal, ["d", "r"]), /Move 2 \(r\)/);
  assert.throws(() => frames(rules, deal, ["undo"]), /Move 1/);
});
