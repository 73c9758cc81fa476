// Lays out a table of a given size. Pure geometry, in CSS pixels.

import {
  around,
  type Box,
  CAPTION,
  extent,
  FULL,
  type Layout,
  LONG,
  type Size,
  type Slot,
  WASTE_STRIP,
} from "./layout";

const ASPECT = 1.4;
/** Narrower than this, a pile's cards are drawn long if there is height to spare, to leave room for a legible rank. */
const SLIM = 36;
/** The least width that a finger hits reliably. */
const FINGER = 44;
/** Two rows are for tables on which one would give each pile less width than `pitch`, and that are at least this high. */
const TWO_ROWS = { pitch: 110, height: 360 };
/** A table no wider than this is on an upright phone, even if its bars leave it square. */
const PHONE = 480;
const ROW_GAP = 12;
/** In two rows, a pile is squeezed to this share of its usual strips before it takes room from the other in its column. */
const SNUG = 0.75;
/** The two piles of a column are kept up to this much further apart, for as long as each card still shows `LEGIBLE` px. */
const CLEARANCE = 20;
const LEGIBLE = 15;
/** A lower pile is squeezed further than that before it rises, since it would then seem to belong to the upper row. */
const TIGHT = 0.55;

type Shape = Omit<Layout, "key">;

export interface Preferences {
  leftHanded: boolean;
  oneRow: boolean;
  /**
   * The window is high for its width, so that a wide table has room for two rows. The table's own height would not do:
   * it changes as the guide and the waste's tray come and go, and the piles should stay where they are.
   */
  highWindow?: boolean;
}

const cardSize = (w: number, long = false) => ({ w, h: Math.round(w * (long ? LONG : ASPECT)) });
/** How much of a covered card shows when there is room. */
const strip = (w: number, long = false) => Math.round(w * (long ? 1.12 : w < FULL ? 0.52 : 0.37));
const gapFor = (pitch: number) => (pitch < SLIM + 3 ? 2 : Math.max(3, pitch * 0.085));
const widthFor = (pitch: number) => Math.floor(pitch - gapFor(pitch));

export function layOut(size: Size, piles: number, preferences: Preferences): Layout {
  const { leftHanded } = preferences;
  const shape = shapeFor(size, piles, preferences)(size, piles);
  const key = [size.width, size.height, piles, leftHanded, shape.columns].join();
  return { ...(leftHanded ? mirror(shape, size.width) : shape), key };
}

function shapeFor({ width, height }: Size, piles: number, { oneRow, highWindow }: Preferences) {
  const upright = height > width * 1.05;
  const suitsTwoRows = (upright || width <= PHONE) && width / piles < TWO_ROWS.pitch && height >= TWO_ROWS.height;
  if (suitsTwoRows && !oneRow) return piles <= 10 ? twoRowsBeside : twoRowsUnder;
  if (upright) return tall;
  if (height < 400 && width > height * 1.5) return low;
  return piles > 10 && highWindow && height >= TWO_ROWS.height && !oneRow ? twoRowsBetween : wide;
}

/** Lets a long pile take room from the other pile in its column. No other pile moves. */
export function makeRoom(layout: Layout, lengths: number[]): Layout {
  const piles = [...layout.piles];
  for (let i = layout.columns; i < piles.length; i++) {
    const above = i - layout.columns;
    const [upper, lower] = [piles[above], piles[i]] as [Required<Slot>, Required<Slot>];
    const covered = (pile: number) => Math.max(0, (lengths[pile] ?? 0) - 1);
    const needs = (pile: number) => covered(pile) * upper.spread.step * SNUG;
    const whole = upper.spread.room + lower.spread.room;
    const spare = whole - (covered(above) + covered(i)) * LEGIBLE - 1;
    const clearance = Math.max(0, Math.min(CLEARANCE, spare, upper.spread.room));
    const [both, needed, usual] = [whole - clearance, needs(above) + needs(i), upper.spread.room - clearance];
    const least = covered(i) * Math.max(LEGIBLE, upper.spread.step * TIGHT);
    const fair = needed > both ? (both * needs(above)) / needed : Math.max(usual, needs(above));
    // The lower pile stays in its row for as long as it can be read there.
    const room = Math.floor(Math.max(Math.min(fair, needs(above)), Math.min(usual, both - least)));
    piles[above] = { ...upper, spread: { ...upper.spread, room } };
    piles[i] = { ...lower, y: lower.y + room - usual, spread: { ...lower.spread, room: both - room } };
  }
  return { ...layout, piles };
}

function pileRow(count: number, area: Box, widest: number): Pick<Layout, "piles" | "columns" | "gap"> {
  const w = Math.min(widthFor(area.w / count), Math.floor(widest));
  const pitch = Math.min(area.w / count, w * 1.3);
  const left = area.x + (area.w - pitch * count + pitch - w) / 2;
  const long = w < SLIM && area.h > 10.5 * w;
  const card = cardSize(w, long);
  const spread = { along: "y", room: area.h - card.h, step: strip(w, long) } as const;
  const piles = Array.from({ length: count }, (_, i) => ({ x: left + i * pitch, y: area.y, ...card, spread }));
  return { piles, columns: count, gap: pitch - w };
}

/** Cuts a row in two. With an odd count, the last column has one pile, which keeps the whole height. */
function twoPileRows(count: number, area: Box): Pick<Layout, "piles" | "columns" | "gap"> {
  const half = Math.floor((area.h - ROW_GAP) / 2);
  const row = pileRow(Math.ceil(count / 2), area, Math.max(FINGER, half / 3.8));
  const halve = (slot: Slot) => ({ ...slot, spread: slot.spread && { ...slot.spread, room: half - slot.h } });
  const paired = row.piles.slice(0, count - row.columns).map(halve);
  const lower = paired.map((slot) => ({ ...slot, y: slot.y + half + ROW_GAP }));
  return { ...row, piles: [...paired, ...row.piles.slice(paired.length), ...lower] };
}

const eight = (place: (i: number) => Box): Box[] => Array.from({ length: 8 }, (_, i) => place(i));

function sideways(first: Box, end: number): Slot {
  return { ...first, spread: { along: "x", room: end - first.w - first.x, step: Math.round(first.w * 0.36) } };
}

/** The stock and the waste along the bottom, under the thumb. */
function hand({ width, height }: Size, cardWidth: number): Pick<Layout, "shape" | "stock" | "waste"> {
  const card = cardSize(Math.floor(cardWidth));
  const stock = { x: width - card.w - 12, y: height - card.h - CAPTION, ...card };
  return { shape: "tall", stock, waste: sideways({ ...stock, x: 12 }, stock.x - 14) };
}

const smallHand = (size: Size) => hand(size, Math.max(FINGER, Math.min(size.width / 6.2, size.height / 12)));

function tall(size: Size, count: number): Shape {
  const { width, height } = size;
  const pitch = Math.min((width - 16) / 8, height / 11);
  const home = cardSize(widthFor(pitch));
  const left = (width - pitch * 7 - home.w) / 2;
  const bottom = hand(size, Math.min(width / 5.8, height / 9.5));
  const top = home.h + 28;
  return {
    ...bottom,
    ...pileRow(count, { x: 2, y: top, w: width - 4, h: bottom.stock.y - top - 8 }, height / 8),
    foundations: eight((i) => ({ x: left + i * pitch, y: 11, ...home })),
  };
}

/** For many piles: the foundations run across the top, side by side on the narrowest phones. */
function twoRowsUnder(size: Size, count: number): Shape {
  const { width, height } = size;
  const roomy = Math.max(FINGER, widthFor(Math.min((width - 16) / 8, height / 12)));
  const home = cardSize(Math.min(roomy, Math.floor(width / 8) - 1));
  const pitch = Math.min((width - 8) / 8, home.w * 1.1);
  const left = (width - pitch * 7 - home.w) / 2;
  const bottom = smallHand(size);
  const top = home.h + 26;
  return {
    ...bottom,
    ...twoPileRows(count, { x: 3, y: top, w: width - 6, h: bottom.stock.y - top - 8 }),
    foundations: eight((i) => ({ x: left + i * pitch, y: 7, ...home })),
  };
}

/** For fewer and deeper piles: the foundations stand at the side, a suit to a row, and leave the piles all the height. */
function twoRowsBeside(size: Size, count: number): Shape {
  const bottom = smallHand(size);
  const home = cardSize(Math.floor(Math.min(size.width / 8.1, (bottom.stock.y - 48) / 4 / ASPECT)));
  const left = 2 * home.w + 23;
  return {
    ...bottom,
    ...twoPileRows(count, { x: left, y: 6, w: size.width - left - 4, h: bottom.stock.y - 16 }),
    foundations: eight((i) => ({ x: 9 + (i % 2) * (home.w + 3), y: 11 + (i >> 1) * (home.h + 6), ...home })),
  };
}

function wide({ width, height }: Size, count: number): Shape {
  const margin = Math.round(Math.min(width * 0.016, 20));
  const widest = Math.min(height / 6.9, 190);
  const inner = Math.min(width - 2 * margin, widest * 14.2);
  const left = (width - inner) / 2;
  const pitch = inner / Math.max(count, 12);
  const card = cardSize(Math.min(widthFor(pitch), Math.floor(widest)));
  const first = left + (pitch - card.w) / 2;
  const stock = { x: width - first - card.w, y: margin, ...card };
  const top = margin + card.h + CAPTION + margin / 2;
  return {
    shape: "wide",
    ...pileRow(count, { x: left, y: top, w: inner, h: height - top - margin / 2 }, widest),
    foundations: eight((i) => ({ x: first + i * pitch, y: margin, ...card })),
    waste: sideways({ ...stock, x: first + 8.3 * pitch }, stock.x - pitch * 0.16),
    stock,
  };
}

/** For many piles on a wide table: the foundations stand at one side, the waste and the stock at the other. */
function twoRowsBetween({ width, height }: Size, count: number): Shape {
  const margin = 22;
  const columns = Math.ceil(count / 2);
  const pitch = Math.min((width - 4 * margin) / (columns + 2.7), height / 6);
  const left = (width - pitch * (columns + 2.7) - 2 * margin) / 2;
  const home = cardSize(Math.floor(pitch * 0.8));
  const hand = cardSize(Math.floor(pitch * 0.86));
  const stock = { x: width - left - hand.w, y: height - hand.h - CAPTION - margin / 2, ...hand };
  const room = stock.y - CAPTION - hand.h - margin - 8;
  const area = { x: left + pitch * 1.7 + margin, y: margin, w: pitch * columns, h: height - margin * 1.5 };
  return {
    shape: "low",
    ...twoPileRows(count, area),
    foundations: eight((i) => ({ x: left + (i % 2) * (home.w + 6), y: margin + (i >> 1) * (home.h + 8), ...home })),
    waste: { ...stock, y: margin, spread: { along: "y", room, step: Math.round(strip(hand.w) * WASTE_STRIP) } },
    stock,
  };
}

function low({ width, height }: Size, count: number): Shape {
  const pitch = Math.min((width - 36) / (count + 3), (height - 16) / 4 / ASPECT);
  const home = cardSize(Math.floor(pitch * 0.86));
  const hand = cardSize(Math.floor(pitch * 1.1));
  const stock = { x: width - hand.w - 8, y: height - hand.h - CAPTION, ...hand };
  const left = 2 * home.w + 26;
  const room = stock.y - CAPTION - hand.h - 8;
  return {
    shape: "low",
    ...pileRow(count, { x: left, y: 4, w: stock.x - 9 - left, h: height - 8 }, height / 5.6),
    foundations: eight((i) => ({ x: 9 + (i % 2) * (home.w + 3), y: 8 + (i >> 1) * (home.h + 4), ...home })),
    waste: { ...stock, y: 4, spread: { along: "y", room, step: Math.round(strip(hand.w) * WASTE_STRIP) } },
    stock,
  };
}

/** Swaps sides, but keeps piles and foundations in their order, since a click prefers the leftmost. */
function mirror(layout: Shape, width: number): Shape {
  const flip = <T extends Slot>(slot: T): T => ({ ...slot, x: width - slot.x - extent(slot).w });
  const shift = <T extends Slot>(slots: T[]): T[] => {
    const { x, w } = around(slots);
    return slots.map((slot) => ({ ...slot, x: slot.x + width - 2 * x - w }));
  };
  const { piles, foundations, waste, stock } = layout;
  const spread = waste.spread && { ...waste.spread, backwards: waste.spread.along === "x" };
  return {
    ...layout,
    piles: shift(piles),
    foundations: shift(foundations),
    waste: flip({ ...waste, spread }),
    stock: flip(stock),
  };
}
