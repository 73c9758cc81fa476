// The outlines that cards are drawn from. No font is involved, so a card looks the same everywhere.

import type { Suit } from "../api/messages";

/** Filled shapes in a square of 100, centred on the origin. */
export const SUIT_PATHS: Record<Suit, string> = {
  S: "M0-50C12-30 46-14 46 11C46 35 17 40 5 24C6 36 10 43 19 50H-19C-10 43-6 36-5 24C-17 40-46 35-46 11C-46-14-12-30 0-50Z",
  H: "M0 48C-13 27-48 7-48-20C-48-50-10-55 0-26C10-55 48-50 48-20C48 7 13 27 0 48Z",
  C: "M-11-7A22.5 22.5 0 1 1 11-7A22.5 22.5 0 1 1 4 19C5 35 10 43 19 50H-19C-10 43-5 35-4 19A22.5 22.5 0 1 1-11-7Z",
  D: "M0-52Q18-23 42 0Q18 23 0 52Q-18 23-42 0Q-18-23 0-52Z",
};

/** Strokes in a box 20 wide and 30 high, Ace first. The 10 is a little wider. */
export const RANK_PATHS = [
  "M0 30L10 0L20 30M3.5 21H16.5",
  "M1.5 7C2.5-2.5 18.5-2.5 18.5 8C18.5 15 8 20 1.5 30H19",
  "M2 0H18L8.5 11.5C22 10 23 30 9.5 30C5.5 30 2.5 28.5 1 25.5",
  "M15 30V0L0 21.5H20",
  "M17.5 0H4L2.5 13.5C10 8.5 19 12 19 20.5C19 31.5 5 32.5 1.5 26",
  "M14 0C6 3 1 12 1 21A9 9 0 0 0 19 21A9 9 0 0 0 1.2 19",
  "M1 0H19L7 30",
  "M10 13.5C0 13.5 0 0 10 0S20 13.5 10 13.5C-2 13.5-2 30 10 30S22 13.5 10 13.5",
  "M6 30C14 27 19 18 19 9A9 9 0 0 0 1 9A9 9 0 0 0 18.8 11",
  "M-1 0V30M8 8C8-2.7 22 -2.7 22 8V22C22 32.7 8 32.7 8 22Z",
  "M8 0H17V21C17 33 2 33 2 22",
  "M0 11C0-3.7 20-3.7 20 11V19C20 33.7 0 33.7 0 19ZM11 21L21 32",
  "M2 0V30M18.5 0L2 18M8 12.5L19.5 30",
];

const sides = (...rows: number[]) => rows.flatMap((y) => [[-1, y] as const, [1, y] as const]);
const middle = (...rows: number[]) => rows.map((y) => [0, y] as const);

/** Where the pips of the 2 to the 10 lie, each axis from -1 to 1. */
export const PIPS = [
  middle(-0.8, 0.8),
  middle(-1, 0, 1),
  sides(-0.8, 0.8),
  [...sides(-0.9, 0.9), ...middle(0)],
  sides(-1, 0, 1),
  [...sides(-1, 0, 1), ...middle(-0.5)],
  [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
  [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)],
  [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
];

/** A sesame seed, pointing up from the origin. */
export const SEED = "M0-5C-7-12-6-22 0-29C6-22 7-12 0-5Z";
