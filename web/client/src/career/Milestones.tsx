import type { Milestone } from "../api/resources";
import { milestoneWords } from "./words";
import "./career.css";

/** The player's badges, and the way to the next. All of them are listed on request. */
export function Milestones({ milestones }: { milestones: Milestone[] }) {
  const reached = milestones.filter(({ attempt }) => attempt);
  const next = milestones.find(({ attempt }) => !attempt);
  return (
    <section class="panel stack" aria-label="Milestones">
      <h2>Milestones</h2>
      {next && <List milestones={[next]} />}
      <details class="milestones">
        <summary>
          {reached.length} of {milestones.length} reached
          <span>
            {reached.map((milestone) => (
              <Badge key={milestone.id} milestone={milestone} />
            ))}
          </span>
        </summary>
        <List milestones={milestones.filter((milestone) => milestone !== next)} />
      </details>
    </section>
  );
}

function List({ milestones }: { milestones: Milestone[] }) {
  return (
    <ul class="milestone-list">
      {milestones.map((milestone) => {
        const { id, have, need, attempt } = milestone;
        const [name, goal] = milestoneWords[id];
        return (
          <li key={id}>
            <Badge milestone={milestone} />
            <p>
              <b>{name}</b> <span class="soft small">{goal}</span>
            </p>
            <span class={attempt || need === 1 ? "visually-hidden" : "soft small numeric"}>
              {attempt ? "reached" : `${have} of ${need}`}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** It fills as its goal comes nearer, and turns gold when that is reached. */
export function Badge({ milestone: { id, have, need, attempt } }: { milestone: Milestone }) {
  const [name, , sign] = milestoneWords[id];
  return (
    <i class={attempt ? "milestone reached" : "milestone"} style={{ "--done": have / need }} title={name} aria-hidden>
      {sign}
    </i>
  );
}
