import assert from "node:assert/strict";
import { test } from "node:test";
import { explanation } from "./explanation";

const cause = "No pile can ever be emptied.";

test("a proved loss is followed by its cause", () => {
  assert.equal(
    explanation({ last: 7, next: "unwinnable", line: "d w-f", cause }),
    `After it the game is proved lost. ${cause} Before it the solver, which knows the stock, wins in 2 more moves.`,
  );
  assert.equal(
    explanation({ last: -1, next: "unwinnable", line: "", cause }),
    `This deal is proved lost from the start. ${cause} No move of yours was to blame.`,
  );
});

test("a loss without a short cause leaves no gap", () => {
  assert.match(explanation({ last: 7, next: "unwinnable", line: "d w-f" }), /proved lost\. Before it/);
});
