import type { Profile } from "../api/resources";
import { MedalDisc, medals } from "./Marks";

/** How many of each medal a player's dailies have earned. */
export function MedalCounts({ days }: { days: Profile["days"] }) {
  return (
    <p class="medal-counts">
      <span class="soft small">Medals for beating a pacer</span>
      {medals.map((medal) => (
        <span key={medal}>
          <MedalDisc medal={medal} /> <b class="numeric">{days.filter((day) => day.medal === medal).length}</b>
          <span class="soft small" aria-hidden="true">
            {medal}
          </span>
        </span>
      ))}
    </p>
  );
}
