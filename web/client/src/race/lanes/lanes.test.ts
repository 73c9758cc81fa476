import assert from "node:assert/strict";
import { test } from "node:test";
import type { Entry, Ghost } from "../../api/messages";
import { describeGap, inRaceOrder, type Leads, overtake, rivalsOf } from "./rivals";
import { splitNews } from "./splits";

const person = (name: string, home: number, role: Ghost["role"] = "rival"): Ghost => ({
  attempt: name,
  name,
  home,
  role,
  live: true,
});
const pacer = (name: string, home: number) =>
  ({ ...person(`${name} pacer`, home, "pacer"), medal: name.toLowerCase() }) as Ghost;
const entry = (name: string, home: number, rest?: Partial<Entry>) =>
  ({ attempt: name, name, home, time_ms: 9, ...rest }) as Entry;
const plain = (text?: string) => text?.replace(/[\u2068\u2069]/g, "");

test("the gap is to the nearest rival who is still in the race, or to the chosen one", () => {
  const gap = (home: number, ...ghosts: Ghost[]) => plain(describeGap(rivalsOf({ mine: "me", home, ghosts }), home));
  assert.equal(gap(20, pacer("Gold", 30), pacer("Silver", 17)), "3 cards ahead of Silver");
  assert.equal(gap(20, pacer("Gold", 21), pacer("Silver", 19)), "1 card behind Gold");
  assert.equal(gap(20, pacer("Gold", 21), person("Ann", 20)), "Level with Ann");
  assert.equal(gap(20, pacer("Gold", 21), person("Ann", 50, "chosen")), "30 cards behind Ann");
  assert.equal(gap(100, pacer("Gold", 104), pacer("Silver", 60)), "40 cards ahead of Silver");
  assert.equal(gap(20, pacer("Gold", 40), { ...pacer("Bronze", 19), resigned: true }), "20 cards behind Gold");
  assert.equal(gap(100, pacer("Gold", 104)), "Gold has finished");
  // Cards home do not tell who was first.
  assert.equal(gap(104, person("Ann", 104)), "Ann has finished too");
  assert.equal(gap(20), undefined);
});

test("an overtake is a lead that changes sides, however long the two were level", () => {
  let leads: Leads = {};
  const told = [8, 9, 8, 7, 7, 8, 8, 9].map((home) => {
    const [now, news] = overtake(leads, [pacer("Silver", 8)], home);
    leads = now;
    return news?.text ?? "";
  });
  assert.deepEqual(told, ["", "", "", "Silver passed you", "", "", "", "You passed Silver"]);
});

test("a field gives each racer one lane, and none to the player", () => {
  const entries = [
    entry("Won", 104, { won: true, ended: true }),
    entry("Out", 9, { ended: true }),
    entry("Gone", 5),
    entry("me", 4),
    entry("Bronze pacer", 3),
  ];
  const field = { entries, absence: ({ name }: Entry) => (name === "Gone" ? "left" : undefined) };
  const rivals = rivalsOf({ mine: "me", home: 4, ghosts: [person("Won", 104, "leader"), pacer("Bronze", 3)], field });
  assert.deepEqual(
    rivals.map(({ name, stopped, time_ms }) => `${name} ${stopped ?? time_ms ?? ""}`),
    ["Bronze pacer ", "Gone left", "Out resigned", "Won 9"],
  );
});

test("of a crowd, the one in front and the nearest have lanes", () => {
  const entries = Array.from({ length: 50 }, (_, i) => entry(i === 30 ? "me" : `P${i + 10}`, i + 10));
  const homes = rivalsOf({ mine: "me", home: 40, ghosts: [], field: { entries } }).map(({ home }) => home);
  assert.deepEqual(homes, [37, 38, 39, 41, 42, 43, 59]);
  const ghosts = [38, 39, 41, 43, 50, 90].map((home) => person(`P${home}`, home));
  const inDaily = rivalsOf({ mine: "me", home: 40, ghosts }).map(({ home }) => home);
  assert.deepEqual(inDaily, [38, 39, 41, 90]);
});

test("lanes follow the race: by cards home, and winners by their time", () => {
  const timed = (name: string, home: number, time_ms: number) => ({ ...person(name, home), time_ms });
  const racers = [timed("Level", 50, 9), timed("Second", 104, 8), timed("Also", 50, 1), timed("First", 104, 7)];
  const names = inRaceOrder([person("Last", 3), ...racers]).map(({ name }) => name);
  assert.deepEqual(names, ["First", "Second", "Level", "Also", "Last"]);
});

test("a challenger who is also on the daily's board has one lane", () => {
  const challenger = { ...person("Ann", 7, "chosen"), attempt: "match" };
  assert.deepEqual(rivalsOf({ mine: "me", home: 0, ghosts: [person("Ann", 7, "leader")], challenger }), [challenger]);
});

test("a split is compared with the best as the two read on the clock", () => {
  const told = (best_ms?: number) => splitNews({ home: 26, time_ms: 72_900, best_ms });
  assert.deepEqual(told(), { text: "26 home in 1:12", good: true });
  assert.deepEqual(told(80_000), { text: "26 home in 1:12, 0:08 under your best", good: true });
  assert.deepEqual(told(71_999), { text: "26 home in 1:12, 0:01 over your best", good: false });
  assert.deepEqual(told(72_000), { text: "26 home in 1:12, equal to your best", good: true });
});
