const pad = (n: number) => String(n).padStart(2, "0");

/** A time to the second: `4:07`, or `1:04:07` past the hour. */
export function formatClock(ms: number): string {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  return `${hours ? `${hours}:${pad(minutes % 60)}` : minutes}:${pad(seconds % 60)}`;
}

/** A time to the millisecond at which it is stored and ranked, for evidence: `4:07.250`. */
export function formatTime(ms: number): string {
  return `${formatClock(ms)}.${String(ms % 1000).padStart(3, "0")}`;
}

/** How to write times that stand together: all with the fewest decimals that tell the different ones apart. */
export function timeFormat(times: number[]): (ms: number) => string {
  const distinct = (unit: number) => new Set(times.map((ms) => Math.floor(ms / unit))).size;
  const decimals = [1000, 100, 10, 1].findIndex((unit) => distinct(unit) === distinct(1));
  return decimals === 0 ? formatClock : (ms) => formatTime(ms).slice(0, decimals - 3 || undefined);
}

/** The same for the wins among some results. */
export const winTimeFormat = (results: { won: boolean; time_ms: number }[]) =>
  timeFormat(results.filter(({ won }) => won).map(({ time_ms }) => time_ms));

/** An instant's time of day where the user is, with the zone: `7:00 PM EST`. */
export function formatLocalTime(instant: string): string {
  return new Date(instant).toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit", timeZoneName: "short" });
}
