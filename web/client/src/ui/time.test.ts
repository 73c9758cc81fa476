import assert from "node:assert/strict";
import { test } from "node:test";
import { timeFormat, winTimeFormat } from "./time";

test("times get only the decimals that tell them apart", () => {
  const cases: [number[], string][] = [
    [[247_250], "4:07"],
    [[247_999, 248_000], "4:07 4:08"],
    [[247_250, 247_250], "4:07 4:07"],
    [[247_250, 247_900, 3_600_000], "4:07.2 4:07.9 1:00:00.0"],
    [[247_250, 247_299], "4:07.25 4:07.29"],
    [[247_250, 247_251], "4:07.250 4:07.251"],
  ];
  for (const [times, want] of cases) assert.equal(times.map(timeFormat(times)).join(" "), want);
});

test("a game that was not won adds no decimal to a win", () => {
  const results = [
    { won: true, time_ms: 247_250 },
    { won: false, time_ms: 247_251 },
  ];
  assert.equal(winTimeFormat(results)(247_250), "4:07");
});
