// The solver's strength, as docs/contributors/solver.md measures it. Change the two together.

export const MEASURED_DEALS = 1000;

/** The percentage of uniformly shuffled deals proved winnable. */
export const winnable: Record<string, number> = {
  "lower-48": 99.1,
  limited: 97,
  "forty-thieves": 56.1,
  lucas: 100,
  "forty-and-eight": 90.6,
};
