import assert from "node:assert/strict";
import { test } from "node:test";
import { verdict } from "./verdict";

const pacers = [
  { name: "Gold pacer", medal: "gold", won: true, time_ms: 240_000 },
  { name: "Silver pacer", medal: "silver", won: true, time_ms: 480_000 },
  { name: "Bronze pacer", medal: "bronze", won: true, time_ms: 720_000 },
];
const bronzeLost = [...pacers.slice(0, 2), { ...pacers[2], won: false, time_ms: 1000 }];
const allLost = pacers.map((pacer) => ({ ...pacer, won: false }));

test("a result says which pacer was beaten and how far off the next is, or why there is no medal", () => {
  for (const [game, want] of [
    [{ medal: "gold", time_ms: 239_500 }, "for beating the Gold pacer by under a second."],
    [{ medal: "silver", time_ms: 300_000 }, "for beating the Silver pacer by 3:00. The Gold pacer was 1:00 faster."],
    [
      { medal: "bronze", time_ms: 900_000, pacers: bronzeLost },
      "for beating the Bronze pacer, which lost this deal. The Silver pacer was 7:00 faster.",
    ],
    [{ medal: "silver", time_ms: 300_900 }, "for beating the Silver pacer by 3:00. The Gold pacer was 1:00 faster."],
    [{ time_ms: 725_000 }, "The Bronze pacer was 0:05 faster."],
    [{ time_ms: 720_000 }, "You tied with the Bronze pacer, and its medal takes a faster time."],
    [{ status: "resigned" }, "To earn a medal, win faster than a pacer."],
    [{ medal: "gold", time_ms: 900_000, pacers: allLost }, "for beating the Gold pacer, which lost this deal."],
    [{ status: "resigned", pacers: allLost }, "No pacer won this deal. A medal takes a win, at any speed."],
    [{ held: true }, "A held win earns its medal only once it is cleared."],
    [{ held: true, assisted: true }, "An assisted win earns no medal."],
    [{ struck: true }, "A struck win earns no medal."],
    [{ late: true }, "A win after the close earns no medal."],
    [{ head_start: true }, "A game that starts from the middle earns no medal."],
  ]) {
    assert.equal(verdict({ pacers, status: "won", time_ms: 1000, ...game }), want);
  }
});
