import { useId, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { useSignInLink } from "../account/next";
import { ensureToken, registeredAccount } from "../account/session";
import { post } from "../api/http";
import type { Tournament } from "../api/resources";
import { server } from "../api/server";
import { Switch } from "../settings/Switch";
import { Page } from "../shell/Page";
import { Field, Form, Select } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { Segmented } from "../ui/Segmented";
import { gradeNames } from "../ui/words";
import { formatSpan, PointsRule } from "./Format";

const MAX_ROUNDS = 20;

const spans = (...minutes: number[]) => minutes.map((n): [string, string] => [String(n * 60), formatSpan(n * 60)]);

const STARTS = [
  ["host", "When I say"],
  ["once", "At a set time"],
  ["weekly", "Every week"],
] as const;

type Start = (typeof STARTS)[number][0];

export function NewTournamentPage() {
  const { route } = useLocation();
  const logIn = useSignInLink("/login");
  const member = !!registeredAccount.value;
  /** A key for each round's fields. */
  const [rounds, setRounds] = useState([1, 2, 3]);
  const [start, setStart] = useState<Start>("host");
  const [listed, setListed] = useState(true);
  const [pacers, setPacers] = useState(false);

  async function create(fields: Record<string, string>) {
    await ensureToken();
    const { tournament } = await post<Tournament>("/tournaments", {
      name: fields.name,
      games: rounds.map((key) => fields[`game-${key}`]),
      grades: rounds.map((key) => fields[`grade-${key}`]),
      round_seconds: Number(fields.round),
      pause_seconds: Number(fields.pause),
      starts_at: fields.start && new Date(fields.start).toISOString(),
      weekly: start === "weekly",
      timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      listed: member && listed,
      pacers,
    });
    route(`/tournament/${tournament}`);
  }

  return (
    <Page title="Host a tournament">
      <h1>Host a tournament</h1>
      <div class="columns">
        <section class="panel">
          <Form submit="Make the tournament" onSubmit={create}>
            <Field label="Name" name="name" autocomplete="off" />
            <Rounds keys={rounds} onChange={setRounds} />
            <div class="tournament-times">
              <Select
                label="Time for a round"
                name="round"
                initial="900"
                options={spans(2, 5, 10, 15, 20, 30, 45, 60)}
              />
              <Select label="Pause" name="pause" initial="60" options={spans(0.25, 0.5, 1, 2, 5, 10, 15)} />
            </div>
            <div class="field">
              <b class="small">Start</b>
              <Segmented
                label="Start"
                options={member ? STARTS : STARTS.slice(0, 2)}
                value={start}
                onChange={setStart}
              />
            </div>
            {start !== "host" && <StartField weekly={start === "weekly"} />}
            {member ? (
              <Switch
                label="Open to the club"
                about="It is on the home page. Otherwise only its link leads to it."
                on={listed}
                onChange={setListed}
              />
            ) : (
              <p class="soft small">
                Only its link will lead to it. <a href={logIn}>Log in</a> to put it on the home page or repeat it
                weekly.
              </p>
            )}
            <Switch
              label="Pacers"
              about="Computer rivals make up the numbers if fewer than four have entered."
              on={pacers}
              onChange={setPacers}
            />
          </Form>
        </section>
        <section class="panel felt stack">
          <h2>How it goes</h2>
          <p class="soft">
            Everyone gets each round’s fresh, winnable deal at the same moment. A round closes early once all have
            finished. It runs by itself, so you can play too, or go home.
          </p>
          <PointsRule />
        </section>
      </div>
    </Page>
  );
}

function Rounds({ keys, onChange }: { keys: number[]; onChange(keys: number[]): void }) {
  const games = server.games.map(({ id, name }): [string, string] => [id, name]);
  return (
    <div class="stack">
      {keys.map((key, i) => (
        <fieldset key={key} class="tournament-round" aria-label={`Round ${i + 1}`}>
          <Select label={`Round ${i + 1}`} name={`game-${key}`} initial={server.dailies[0]} options={games} />
          <Select label="Grade" name={`grade-${key}`} options={[["", "Any"], ...Object.entries(gradeNames)]} />
          {keys.length > 1 && (
            <button
              type="button"
              class="button quiet square"
              aria-label={`Remove round ${i + 1}`}
              onClick={() => onChange(keys.filter((other) => other !== key))}
            >
              <Icon name="close" />
            </button>
          )}
        </fieldset>
      ))}
      {keys.length < MAX_ROUNDS ? (
        <button type="button" class="button compact" onClick={() => onChange([...keys, Math.max(...keys) + 1])}>
          Add a round
        </button>
      ) : (
        <p class="soft small">A tournament has at most {MAX_ROUNDS} rounds.</p>
      )}
    </div>
  );
}

function StartField({ weekly }: { weekly: boolean }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{weekly ? "First start" : "Start"}, in your own time</label>
      <input id={id} class="input" type="datetime-local" name="start" required />
      {weekly && <p class="soft small">It keeps this weekday and time of day when your clocks change.</p>}
    </div>
  );
}
