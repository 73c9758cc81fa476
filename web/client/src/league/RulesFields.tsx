import { useState } from "preact/hooks";
import { gameName, server } from "../api/server";
import { Field, Select } from "../ui/Form";
import { count } from "../ui/words";
import type { LeagueRules } from "./types";
import { weekdayNames } from "./words";

const MAX_WEEKS = 13;

/** The fields of a form that sets a league's rules, which `readRules` reads. */
export function RulesFields({ rules }: { rules: LeagueRules }) {
  const [days, setDays] = useState(rules.weeks * rules.weekdays.length);
  const games = [...new Set([...server.dailies, ...rules.games])];

  function recount(form: HTMLFormElement) {
    const { weeks, weekdays } = readRules(Object.fromEntries(new FormData(form)) as Record<string, string>);
    setDays(weeks * weekdays.length);
  }

  return (
    <div class="stack" onChange={(event) => recount(event.currentTarget.closest("form") as HTMLFormElement)}>
      <fieldset class="league-choices">
        <legend>Games</legend>
        {games.map((game) => (
          <label key={game}>
            <input type="checkbox" name={`game ${game}`} defaultChecked={rules.games.includes(game)} />
            {gameName(game)}
          </label>
        ))}
      </fieldset>
      <fieldset class="league-choices weekdays">
        <legend>Days that count</legend>
        {weekdayNames.map((name, i) => (
          <label key={name}>
            <input type="checkbox" name={`weekday ${i + 1}`} defaultChecked={rules.weekdays.includes(i + 1)} />
            {name.slice(0, 3)}
          </label>
        ))}
      </fieldset>
      <Length weeks={rules.weeks} />
      <Field
        label={`Best days that count, of ${days}`}
        name="best_days"
        help="Each player’s worst days are dropped, so a holiday is not fatal. Leave it empty to count all."
        range={[1, Math.max(1, days)]}
        defaultValue={rules.best_days ? String(rules.best_days) : ""}
        autocomplete="off"
        optional
      />
    </div>
  );
}

function Length({ weeks }: { weeks: number }) {
  const options = Array.from({ length: MAX_WEEKS }, (_, i): [string, string] => [String(i + 1), count(i + 1, "week")]);
  return <Select label="Length of a season" name="weeks" initial={String(weeks)} options={options} />;
}

export function readRules(fields: Record<string, string>) {
  const ticked = (kind: string) =>
    Object.keys(fields)
      .filter((name) => name.startsWith(`${kind} `))
      .map((name) => name.slice(kind.length + 1));
  return {
    games: ticked("game"),
    weekdays: ticked("weekday").map(Number),
    weeks: Number(fields.weeks),
    best_days: Number(fields.best_days),
  };
}
