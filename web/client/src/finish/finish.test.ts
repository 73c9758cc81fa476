import assert from "node:assert/strict";
import { test } from "node:test";
import type { AttemptDetail, Finish } from "../api/resources";
import { nextStep } from "./nextStep";
import { shareText } from "./share";
import { bannerLine, bestTile, placeTile, streakTile, type Tile } from "./words";

const pacer = (medal: string, time_ms: number, home = 104) => ({
  name: `${medal} pacer`,
  medal,
  time_ms,
  home,
  won: home === 104,
});
const pacers = [pacer("gold", 240_000), pacer("silver", 480_000), pacer("bronze", 100_000, 30)];
const standing = { rank: 3, total: 1200, winner: { time_ms: 250_000 } };
const daily = { attempt: "mine", kind: "daily", game: "lucas", day: "2026-03-25", race_open: true, standing };
const win = { status: "won", time_ms: 300_000, home: 104, moves: 200, par: 180, pacers, progress: [[300_000, 104]] };
const loss = { status: "resigned", home: 40 };
const practice = { kind: "practice", day: undefined, standing: undefined };
const streak = (current: number, at_stake: number, mark: string) => ({ current, best: 9, at_stake, week: [{ mark }] });

function finish(game: object = {}, rest: object = {}): Finish {
  const base = { challenge: {}, milestones: [], rivals: [], streak: streak(0, 0, "missed") };
  return { ...base, ...rest, game: { ...daily, ...win, ...game } as unknown as AttemptDetail } as unknown as Finish;
}

const text = ({ value, unit, note, bright }: Tile) => `${[value, unit].join(" ").trim()}: ${note}${bright ? "!" : ""}`;

test("the place is true for every kind of ending", () => {
  const first = { standing: { ...standing, rank: 1 } };
  const cases: [object, string][] = [
    [{}, "3rd of 1,200: 0:50 off the lead"],
    [first, "1st of 1,200: Yours is the time to beat!"],
    [{ ...first, assisted: true }, "1st of 1,200: So far"],
    [{ ...first, ...loss }, "1st of 1,200: So far"],
    [{ race_open: false }, "3rd of 1,200: Final"],
    [{ ...first, race_open: false, late: true }, "1st of 1,200: As you stood at the close"],
    [{ held: true, standing: undefined }, "Held: Until an organiser has looked"],
    [{ struck: true, standing: undefined }, "Struck: Off the board"],
    [practice, "2nd of 4: Against the pacers"],
    [{ ...practice, ...loss }, "3rd of 4: Against the pacers"],
    [{ ...practice, head_start: true }, "–: Practice is not ranked"],
    [{ ...practice, pacers: [] }, "–: Practice is not ranked"],
  ];
  for (const [game, want] of cases) assert.equal(text(placeTile(finish(game).game)), want);
});

test("the streak says what today still asks for", () => {
  const cases: [object, string][] = [
    [{ streak: streak(1, 0, "won"), streak_grew: true }, "1 day: Come back tomorrow for 2!"],
    [{ streak: streak(9, 0, "won"), streak_grew: true }, "9 days: Your longest!"],
    [{ streak: streak(4, 0, "won") }, "4 days: Safe for today"],
    [{ streak: streak(4, 0, "voided") }, "4 days: Safe for today"],
    [{ streak: streak(4, 4, "played"), next_daily: "limited" }, "4 days: Win a daily today to keep it"],
    [{ streak: streak(4, 4, "played") }, "4 days: No daily is left today"],
    [{ streak: streak(4, 0, "missed"), next_daily: "limited" }, "4 days: Only a win of yesterday’s race keeps it"],
    [{ next_daily: "limited" }, "0 days: A daily win starts one"],
  ];
  for (const [rest, want] of cases) assert.equal(text(streakTile(finish({}, rest))), want);
});

test("a fast win that is no personal best says why", () => {
  const slower = { other_best_ms: 360_000 };
  const cases: [Finish, string][] = [
    [finish({}, { personal_best: true }), "5:00: Your first in this game!"],
    [finish({}, { ...slower, personal_best: true }), "5:00: New, by 1:00!"],
    [finish({}, { other_best_ms: 290_000 }), "4:50: This was 0:10 slower"],
    [finish({ assisted: true }, slower), "6:00: A win with help sets none"],
    [finish({ held: true }), "–: A held win sets none"],
    [finish({ late: true }, slower), "6:00: A win after the close sets none"],
    [finish(practice, slower), "6:00: A deal played before sets none"],
    [finish(loss), "–: Your first win sets it"],
  ];
  for (const [one, want] of cases) assert.equal(text(bestTile(one)), want);
});

test("a loss is told only the comfort that is true", () => {
  const rivals = (home: number) => ({ rivals: [{ name: "Silver pacer", medal: "silver", progress: [[1000, home]] }] });
  assert.equal(bannerLine(finish(loss, rivals(39))), "At 5:00 you were ahead of the Silver pacer.");
  assert.match(bannerLine(finish(loss, rivals(40))), /^Not this time/);
  assert.match(bannerLine(finish({ ...loss, head_start: true }, rivals(39))), /^Not this time/);
  assert.match(bannerLine(finish({ ...loss, pacers: pacers.slice(2) })), /no pacer won it/);
  assert.match(bannerLine(finish({ ...loss, par: undefined, pacers: [] })), /may have been no way/);
});

test("the next step is one that the player can take", () => {
  const open = { next_daily: "limited" };
  const firstWin = { ...open, milestones: [{ id: "first_win" }] };
  const cases: [Finish, object, string][] = [
    [finish({}, open), {}, "/daily/limited"],
    [finish(), {}, "/practice/lucas"],
    [finish(loss), {}, "/fork/mine/0"],
    [finish(loss), { sealed: true }, "/practice/lucas"],
    [finish(practice, open), {}, "/practice/lucas"],
    [finish(practice, firstWin), {}, "/daily/limited"],
    [finish(practice, firstWin), { mayRace: false }, "/practice/lucas"],
    [finish(practice, { ...open, streak: streak(4, 4, "missed") }), {}, "/daily/limited"],
    [finish({ kind: "room", room: "r" }, open), {}, "/room/r"],
    [finish({ kind: "room", tournament: "t" }, open), {}, "/tournament/t"],
    [finish({}, { ...open, challenge: { match: { challenge: "c", match: "m" } } }), {}, "/challenges/c?match=m"],
  ];
  for (const [one, club, want] of cases) {
    assert.equal(nextStep(one, { mayRace: true, sealed: false, gameName: String, ...club }).href, want);
  }
});

test("the shared text boasts only of what counts", () => {
  const site = { club: "Club", game: "Lucas", url: "https://example.org" };
  const proud = { streak: streak(4, 0, "won"), streak_grew: true, personal_best: true, other_best_ms: 1 };
  assert.deepEqual(shareText(finish({ medal: "silver" }, proud), site).split("\n"), [
    "Club · Lucas · 25 Mar 2026",
    "Won in 5:00 · 200 moves",
    "▁▁▁▁▁▁▁▁▁▁▁█ 3rd of 1,200",
    "🏅 beat the silver pacer · 🔥 4 days · personal best",
    "https://example.org/board/lucas/2026-03-25",
  ]);
  assert.match(shareText(finish({ late: true }), site), /after the close · 200 moves\n▁+█\nhttps/);
});
