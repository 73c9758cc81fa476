import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Rules } from "../api/messages";
import type { AnalysedTurn, Analysis, Mistake, Replay } from "../api/resources";
import type { Timeline } from "../replay/timeline";
import { describeLine } from "../rules/describe";
import { words } from "../rules/notation";
import { type Position, play } from "../rules/position";
import { suitColours, Table } from "../table/Table";
import { CardText } from "../ui/CardText";
import { Icon, type IconName } from "../ui/Icon";
import { Segmented } from "../ui/Segmented";
import { useMedia } from "../ui/useMedia";
import { isUnpriced, usualMs } from "./turns";
import { duration, kinds, percent } from "./words";

/** A phone has room for one table at a time. coach.css has the same width. */
const phone = matchMedia("(max-width: 519px)");

const SIDES = [
  ["played", "You played"],
  ["better", "Better"],
] as const;

interface Props {
  /** From 1, for the costliest. */
  rank: number;
  mistake: Mistake;
  replay: Replay;
  report: Analysis;
  played: Timeline;
}

/** One of the turns that cost the most, beside the coach's. */
export function CostlyTurn({ rank, mistake, replay: { attempt, rules }, report, played }: Props) {
  const { chance, cost, ms } = report.turns[mistake.turn] as AnalysedTurn;
  const from = played.frames[mistake.at] as Position;
  const onPhone = useMedia(phone);
  const [unfolded, setUnfolded] = useState(rank === 1);
  const [side, setSide] = useState<"played" | "better">("better");
  const shown = onPhone ? SIDES.filter(([id]) => unfolded && id === side) : SIDES;
  const article = useRef<HTMLElement>(null);
  // The button that unfolds the cards goes away, and the focus belongs before them. The first turn starts unfolded.
  useLayoutEffect(() => {
    if (unfolded && rank > 1) article.current?.querySelector<HTMLElement>("input:checked")?.focus();
  }, [unfolded]);
  return (
    <article ref={article} class="panel stack coach-turn" aria-label={`Costly turn ${rank}`}>
      <header>
        <b class="coach-number" aria-hidden="true">
          {rank}
        </b>
        <div>
          <h3>{kinds[mistake.kind].name}</h3>
          <p class="soft small">
            Turn {mistake.turn + 1}, move {mistake.at + 1} · {duration(ms)}, against your usual{" "}
            {duration(usualMs(report))}
          </p>
        </div>
        <p class="coach-drop numeric">
          <span class="soft">{percent(chance)} to</span>{" "}
          {isUnpriced(report, mistake.turn) ? "not settled" : percent(Math.max(0, chance - cost))}
        </p>
      </header>
      <p class={`coach-reason ${suitColours(rules)}`}>
        <CardText text={mistake.reason} />
      </p>
      {mistake.doubt && (
        <p class="soft small">
          <b>The coach is unsure.</b> {mistake.doubt}
        </p>
      )}
      {onPhone && unfolded && <Segmented label="Whose moves" options={SIDES} value={side} onChange={setSide} />}
      {shown.length > 0 && (
        <div class="coach-panels">
          {shown.map(([id, label]) => (
            <Moves key={id} label={label} rules={rules} from={from} line={mistake[id]} onPhone={onPhone} />
          ))}
        </div>
      )}
      <div class="row">
        {shown.length === 0 && (
          <button type="button" class="button" onClick={() => setUnfolded(true)}>
            Show the cards
          </button>
        )}
        {shown.length > 0 && (
          <a class="button primary" href={`/fork/${attempt}/${mistake.at}`}>
            Try again from here
          </a>
        )}
      </div>
    </article>
  );
}

interface MovesProps {
  label: string;
  rules: Rules;
  from: Position;
  line: string;
  onPhone: boolean;
}

/** A few moves on the cards, one at a time. A draw at their end is pointed out but not made, since its card is no part of the choice. */
function Moves({ label, rules, from, line, onPhone }: MovesProps) {
  const moves = words(line);
  const positions = useMemo(() => {
    const all = [from];
    for (const move of /[dr]$/.test(line) ? moves.slice(0, -1) : moves) {
      all.push(play(rules, all.at(-1) as Position, move) as Position);
    }
    return all;
  }, [from, line]);
  const [step, setStep] = useState(0);
  const [position, move] = [positions[step] as Position, moves[step]];
  const stepper = (to: number, name: string, icon: IconName) => {
    const possible = to !== step && to in positions;
    return (
      <button
        type="button"
        class="button quiet square"
        aria-label={name}
        aria-disabled={!possible}
        onClick={() => setStep(possible ? to : step)}
      >
        <Icon name={icon} />
      </button>
    );
  };
  return (
    <section class="felt coach-moves" aria-label={label}>
      <header>
        <div>
          <h4 class="eyebrow">
            {label}
            {moves.length > 1 && move && ` · move ${step + 1} of ${moves.length}`}
          </h4>
          <p class="small" aria-live="polite">
            {move ? describeLine(rules, position, move) : "The table after that."}
          </p>
        </div>
        {positions.length > 1 && stepper(step - 1, "Previous move", "left")}
        {positions.length > 1 && stepper(step + 1, "Next move", "right")}
        {positions.length > 3 && stepper(positions.length - 1, "After the last move", "last")}
      </header>
      <Table view={position} rules={rules} hint={move} picture={!onPhone} numbered />
    </section>
  );
}
