import { download } from "../api/download";
import type { Daily } from "../api/resources";
import { Alert } from "../ui/Alert";
import { formatLocalTime } from "../ui/time";
import { useTask } from "../ui/useTask";

/** What lets anyone check a day: the seed's hash from the start, then the seed and every line. */
export function SeedPanel({ daily: { game, day, seed, seed_hash, closes_at } }: { daily: Daily }) {
  const { busy, error, run } = useTask();
  const file = `sesame-${game}-${day}.json`;
  return (
    <section class="panel stack small" aria-label="Check this day">
      <h2 class="eyebrow">Check this day</h2>
      <dl class="stack">
        <div>
          <dt class="soft">SHA-256 of the seed</dt>
          <dd>
            <code>{seed_hash}</code>
          </dd>
        </div>
        <div>
          <dt class="soft">Seed</dt>
          <dd>{seed ? <code>{seed}</code> : `Revealed when the day closes, at ${formatLocalTime(closes_at)}.`}</dd>
        </div>
      </dl>
      {seed && (
        <>
          <button
            type="button"
            class="button compact"
            aria-busy={busy}
            onClick={() => run(() => download(`/daily/${game}/${day}/export`, file))}
          >
            Export the day
          </button>
          <Alert message={error} />
          <p class="soft">
            <code>sesame verify {file}</code> checks the deal, every line and the order, offline.
          </p>
        </>
      )}
      <a href="/race">What the server proves</a>
    </section>
  );
}
