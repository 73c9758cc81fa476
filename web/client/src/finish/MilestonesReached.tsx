import type { Milestone } from "../api/resources";
import { Badge } from "../career/Milestones";
import { milestoneWords } from "../career/words";

/** Tells of the milestones that a game has just reached. A first win can reach four, so several go by name alone. */
export function MilestonesReached({ milestones }: { milestones: Milestone[] }) {
  const words = milestones.map(({ id }) => milestoneWords[id]);
  const names = words.map(([name]) => name).join(", ");
  const [heading, detail] = words.length > 1 ? ["New milestones", names] : [`New milestone: ${names}`, words[0]?.[1]];
  return (
    <section class="milestones-reached" aria-label="Milestones reached">
      {milestones.map((milestone) => (
        <Badge key={milestone.id} milestone={milestone} />
      ))}
      <p>
        <b>{heading}</b> <span class="soft">{detail}</span>
      </p>
    </section>
  );
}
