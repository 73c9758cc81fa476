import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "../rules/position";
import { IN_SUIT, position } from "../rules/testing";
import { around, cardAt, extent, hit, type Layout, pileBox, touched, wasteBox } from "./layout";
import { trackPieces } from "./pieces";
import { layOut, makeRoom } from "./shapes";

/** Piles and their depth in Lower 48 and Forty and Eight, Forty Thieves, Limited and Lucas. */
const GAMES = [
  [8, 5],
  [10, 4],
  [12, 3],
  [13, 3],
];

/** What the screen's bars leave of 360×740, and of the same phone with the browser's bars, the guide or the waste's tray. */
const PHONE = { width: 360, height: 608 };
const SHORT_PHONE = { width: 360, height: 430 };

const SIZES = [
  PHONE,
  SHORT_PHONE,
  ...[
    [320, 300],
    [320, 420],
    [360, 360],
    [480, 360],
    [390, 712],
    [430, 800],
    [682, 320],
    [786, 350],
    [786, 230],
    [768, 900],
    [820, 1050],
    [990, 440],
    [1140, 740],
    [2560, 1300],
  ].map(([width, height]) => ({ width, height })),
];

const PREFERENCES = [false, true].flatMap((leftHanded) =>
  [false, true].map((oneRow) => ({ leftHanded, oneRow, highWindow: true })),
);
const USUAL = PREFERENCES[0];

/** The tallest pile has a King on top at the deal, built down to the Ace. Other piles may be anything up to that. */
function pileLengths(piles: number, depth: number): number[][] {
  const tallest = depth + 12;
  const pairs = [0, depth, 9, tallest].flatMap((upper) => [0, depth, 9, tallest].map((lower) => [upper, lower]));
  return pairs.map(([upper, lower]) => Array.from({ length: piles }, (_, i) => (i < piles / 2 ? upper : lower)));
}

function* tables(sizes = SIZES, preferences = PREFERENCES) {
  for (const size of sizes) {
    for (const [piles, depth] of GAMES) {
      for (const preference of preferences) {
        for (const lengths of pileLengths(piles, depth)) {
          const name = `piles of ${lengths} in ${size.width}×${size.height}, ${JSON.stringify(preference)}`;
          yield { ...size, name, lengths, layout: makeRoom(layOut(size, piles, preference), lengths) };
        }
      }
    }
  }
}

const stripOf = ({ piles }: Layout, pile: number, length: number) =>
  pileBox(piles[pile], 1, length).y - pileBox(piles[pile], 0, length).y;

test("on a phone 360 px wide the piles lie in two rows, and every card is at least 44 px wide", () => {
  const twoRows = PREFERENCES.filter(({ oneRow }) => !oneRow);
  for (const { name, layout } of tables([PHONE, SHORT_PHONE], twoRows)) {
    assert.equal(layout.columns, Math.ceil(layout.piles.length / 2), name);
    for (const { w } of [...layout.piles, ...layout.foundations, layout.waste, layout.stock]) assert.ok(w >= 44, name);
  }
  assert.equal(layOut({ width: 390, height: 380 }, 13, USUAL).columns, 7);
  assert.equal(layOut(PHONE, 13, { leftHanded: false, oneRow: true }).columns, 13);
});

test("the tallest piles stay on the table, and no place overlaps another", () => {
  for (const { width, height, name, lengths, layout } of tables()) {
    const piles = layout.piles.map((slot, i) => around([slot, pileBox(slot, Math.max(0, lengths[i] - 1), lengths[i])]));
    const boxes = [...piles, ...layout.foundations, extent(layout.waste), layout.stock];
    for (const [i, a] of boxes.entries()) {
      const inside = a.x >= 0 && a.y >= 0 && a.x + a.w <= width && a.y + a.h <= height;
      if (!inside) assert.fail(`${name}: place ${i} is off it`);
      for (const b of boxes.slice(0, i)) {
        const apart = a.x >= b.x + b.w || b.x >= a.x + a.w || a.y >= b.y + b.h || b.y >= a.y + a.h;
        if (!apart) assert.fail(`${name}: place ${i} overlaps`);
      }
    }
  }
});

test("on a phone the tallest pile shows 15 px of each card, or 9 px if its column has two such", () => {
  for (const [piles, depth] of GAMES) {
    const [layout, tallest] = [layOut(PHONE, piles, USUAL), depth + 12];
    for (let pile = 0; pile < piles; pile++) {
      const lengths = layout.piles.map((_, i) => (i === pile ? tallest : depth));
      const strip = stripOf(makeRoom(layout, lengths), pile, tallest);
      assert.ok(strip >= 15, `pile ${pile} of ${piles} shows ${strip} px`);
      const worst = stripOf(makeRoom(layout, lengths.fill(tallest)), pile, tallest);
      assert.ok(worst >= 9, `pile ${pile} of ${piles} shows ${worst} px`);
    }
  }
});

test("a long pile moves only the pile under it, and a dealt table moves none", () => {
  for (const [piles, depth] of GAMES) {
    const layout = layOut(PHONE, piles, USUAL);
    const moved = (first: number) => {
      const after = makeRoom(layout, [first, ...Array(piles - 1).fill(depth)]);
      return [...layout.piles.keys()].filter((i) => after.piles[i].y !== layout.piles[i].y);
    };
    assert.deepEqual(moved(depth + 1), []);
    assert.deepEqual(moved(depth + 12), [layout.columns]);
  }
});

test("a lower pile of nine cards stays in its row", () => {
  const layout = layOut(PHONE, 8, USUAL);
  assert.equal(makeRoom(layout, [5, 2, 5, 5, 5, 9, 5, 5]).piles[5].y, layout.piles[5].y);
});

test("a long pile keeps well clear of the other in its column", () => {
  const layout = layOut(PHONE, 8, USUAL);
  for (const [upper, lower] of [
    [5, 12],
    [12, 5],
    [9, 9],
  ]) {
    const { piles } = makeRoom(layout, [upper, 5, 5, 5, lower, 5, 5, 5]);
    const last = pileBox(piles[0], upper - 1, upper);
    assert.ok(piles[4].y - last.y - last.h >= 30, `piles of ${upper} and ${lower}`);
  }
});

test("on a desktop the games of many piles lie in two rows, with cards as large as the others'", () => {
  const layouts = GAMES.map(([piles]) => layOut({ width: 1150, height: 788 }, piles, USUAL));
  assert.deepEqual(
    layouts.map(({ columns }) => columns),
    [8, 10, 6, 7],
  );
  for (const { piles } of layouts) assert.ok(piles[0].w >= 84);
  // The guide and the waste's tray take height, and must not change the rows.
  assert.equal(layOut({ width: 1150, height: 570 }, 13, USUAL).columns, 7);
  assert.equal(layOut({ width: 1540, height: 838 }, 13, { ...USUAL, highWindow: false }).columns, 13);
});

test("on an upright tablet every game lies in two rows, with cards no smaller than in one", () => {
  const tablet = { width: 820, height: 1050 };
  for (const [piles] of GAMES) {
    const [two, one] = [false, true].map((oneRow) => layOut(tablet, piles, { leftHanded: false, oneRow }));
    assert.equal(two.columns, Math.ceil(piles / 2));
    assert.ok(two.piles[0].w >= one.piles[0].w, `${piles} piles`);
  }
});

test("the piles' order is their reading order, for either hand", () => {
  for (const { name, layout } of tables([PHONE])) {
    for (const [i, slot] of layout.piles.entries()) {
      if (i % layout.columns > 0) assert.ok(slot.x > layout.piles[i - 1].x, name);
      if (i >= layout.columns) assert.ok(slot.y > layout.piles[i - layout.columns].y, name);
    }
  }
});

test("a press on the strip of any card means that card, and a drop on a top card means its pile", () => {
  for (const { name, lengths, layout } of tables(SIZES, [USUAL])) {
    const view = position(lengths.map((length) => "KS ".repeat(length)));
    for (const [from, slot] of layout.piles.entries()) {
      const length = lengths[from];
      for (let i = 0; i < length; i++) {
        const { x, y, w } = pileBox(slot, i, length);
        assert.deepEqual(hit(layout, view, x + w / 2, y + 1), { from, count: length - i }, name);
      }
      assert.equal(touched(layout, pileBox(slot, Math.max(0, length - 1), length))[0], from, name);
    }
  }
});

test("each card of the waste's fan can be looked at", () => {
  const layout = layOut(PHONE, 8, USUAL);
  const view = position([], { waste: "2S 3S 4S 5S" });
  for (let i = 0; i < 4; i++) {
    const { x, y } = wasteBox(layout.waste, i, 4);
    assert.deepEqual(cardAt(layout, view, x + 5, y + 5), { from: "waste", count: 4 - i });
  }
});

test("a wide card dropped on narrow piles goes to the one under its centre", () => {
  const layout = layOut(PHONE, 13, { leftHanded: false, oneRow: true });
  const { x, y, w } = layout.piles[6];
  for (const centre of [x + 1, x + w - 1]) {
    assert.equal(touched(layout, { ...layout.stock, x: centre - layout.stock.w / 2, y })[0], 6);
  }
});

test("the twin that moves keeps its node and lands on top, and the other stays", () => {
  const view = position(["5S", "6S", "KD 5S"]);
  const before = trackPieces(undefined, view);
  const after = trackPieces(before, play(IN_SUIT, view, "3-2"));
  assert.equal(after.piles[1][1].id, before.piles[2][1].id);
  assert.ok(after.piles[1][1].layer > before.counter);
  assert.deepEqual(
    after.piles.flat().filter(({ moved }) => moved),
    [after.piles[1][1]],
  );
  assert.deepEqual(after.piles[0], before.piles[0]);
});

test("a drawn card keeps its node when the server names it", () => {
  const turning = trackPieces(undefined, position([""], { waste: "4D ??" }));
  const named = trackPieces(turning, position([""], { waste: "4D 4D" }));
  assert.deepEqual(named.waste[1], { ...turning.waste[1], card: "4D" });
});
