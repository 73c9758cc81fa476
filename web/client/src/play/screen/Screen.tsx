import { useLayoutEffect, useState } from "preact/hooks";
import { useChallengeRace } from "../../challenge/atTable";
import { LiveBoard } from "../../race/LiveBoard";
import { RaceLine, RacePanel } from "../../race/lanes/Race";
import { isProved } from "../../race/lanes/useRace";
import { home } from "../../rules/position";
import { cardIn } from "../../rules/reading";
import { settings } from "../../settings/settings";
import { Table } from "../../table/Table";
import { absorbSecondClick } from "../../ui/doubleClick";
import { useKeys } from "../../ui/useKeys";
import { useMedia } from "../../ui/useMedia";
import { useTitle } from "../../ui/useTitle";
import type { BrowserSession } from "../browserSession";
import { Guide, useLesson } from "../guide/Guide";
import type { Question } from "../machine/state";
import { DayClosed, useRaceClosed } from "./DayClosed";
import { Dialogs } from "./Dialogs";
import { Ending } from "./Ending";
import { Places } from "./Places";
import type { DialogName, ScreenProps, Slots } from "./props";
import { Toasts } from "./Toasts";
import { Toolbar } from "./Toolbar";
import { TopBar } from "./TopBar";
import { useSelection } from "./useSelection";
import { WasteTray } from "./WasteTray";
import "./screen.css";
import "./waste.css";
import "./dialogs.css";
import "./toasts.css";

/** Screens on which the race and the standings fit beside the table, and New deal above it. */
const wideScreen = matchMedia("(min-width: 1100px) and (min-height: 560px)");

export function Screen({
  session,
  table,
  aside,
  result,
  timeLimitMs,
  field,
  onDone,
}: Slots & Pick<ScreenProps, "session" | "table">) {
  const { attempt, shown, ended, superseded, advice, refusal } = table;
  const view = shown.position;
  const [dialog, open] = useState<DialogName>();
  const [picked, pick] = useSelection(view);
  const [inspected, inspect] = useSelection(view);
  const [wasteOpen, setWasteOpen] = useState(false);
  const [chosen, choose] = useState<string>();
  const lesson = useLesson(table, !!inspected);
  const { calm, leftHanded } = settings.value;
  const isWide = useMedia(wideScreen);
  // The table may have appeared under a double click on Start or on a link.
  useLayoutEffect(absorbSecondClick, []);
  useLayoutEffect(() => {
    document.documentElement.classList.add("in-game");
    return () => document.documentElement.classList.remove("in-game");
  }, []);
  useTitle(attempt.kind === "daily" ? `Daily ${attempt.rules.name}` : attempt.rules.name);

  const closed = useRaceClosed(attempt);
  const ranked = attempt.kind !== "practice" && !closed;
  const playing = !ended && !superseded;
  const standings = (underLanes: boolean) =>
    aside?.(underLanes) ??
    (attempt.kind === "daily" && attempt.day && (
      <LiveBoard game={attempt.game} day={attempt.day} mayWatch={ended} underLanes={underLanes} />
    ));
  const hint = advice?.type === "hint" ? advice.move : undefined;
  const challenge = useChallengeRace(attempt);
  const clock = () => attempt.elapsed_ms + (ended ? 0 : Date.now() - table.receivedAt);
  const race = { attempt, home: home(view), clock, challenge, field, chosen, choose };
  const hasRace = !calm && (isProved(attempt) || !!challenge?.ghost);
  const hasStandings = !!standings(false);
  const hasPanel = isWide && !calm && (hasRace || hasStandings);
  // On a small screen the guide takes the race's place, unless somebody is waiting for the result.
  const hasLine = hasRace && !isWide && (!lesson || !!challenge);
  const looked = picked ?? inspected;
  const twins = playing ? looked && cardIn(view, looked) : undefined;
  const shared = { session, table, open, ask, inChallenge: !!challenge };

  function ask(question: Question) {
    // A question that will be refused for want of a server needs no warning.
    const wouldMark = (ranked || challenge) && !attempt.assisted && table.responsive;
    if (wouldMark) open(question);
    else session.dispatch({ type: "ask", question });
  }

  const undo = () => session.intend({ kind: "undo", count: 1 });
  const redo = () => session.intend({ kind: "redo" });
  function playHint() {
    if (hint) session.intend({ kind: "line", line: hint });
  }
  useKeys({
    "?": () => open("keys"),
    ...(playing && {
      u: undo,
      "ctrl+z": undo,
      r: redo,
      "ctrl+y": redo,
      "ctrl+shift+z": redo,
      h: () => ask("hint"),
      o: () => ask("outlook"),
      p: playHint,
    }),
  });

  return (
    <div
      class={`game ${leftHanded ? "left-handed" : ""} ${hasPanel ? "with-panel" : ""}`}
      data-unconfirmed={table.unconfirmed}
    >
      <main class="felt">
        <TopBar {...shared} wide={isWide} timeLimitMs={timeLimitMs} />
        {hasLine && <RaceLine {...race} />}
        {lesson && <Guide lesson={lesson} table={table} />}
        <div class={superseded ? "table-area stale" : "table-area"}>
          <Table
            view={view}
            rules={attempt.rules}
            hint={picked ? undefined : (hint ?? lesson?.move)}
            picked={picked}
            twins={twins}
          >
            {(layout) => (
              <>
                {playing && (
                  <Places
                    {...{
                      rules: attempt.rules,
                      view,
                      layout,
                      session,
                      picked,
                      pick,
                      inspected,
                      inspect,
                      refusal,
                      wasteOpen,
                    }}
                    browseWaste={() => setWasteOpen(!wasteOpen)}
                  />
                )}
                <Toasts {...shared} layout={layout} />
              </>
            )}
          </Table>
        </div>
        {wasteOpen && <WasteTray rules={attempt.rules} view={view} twins={twins} onClose={() => setWasteOpen(false)} />}
        <Toolbar {...shared} {...{ playing, undo, redo }} wide={isWide} offersBoard={hasStandings && !hasPanel} />
        <Announcements session={session} />
      </main>
      {hasPanel && (
        <aside aria-label="Race and board">
          {hasRace && <RacePanel {...race} />}
          {standings(hasRace && !ended)}
        </aside>
      )}
      {closed && attempt.kind === "daily" && !ended && <DayClosed />}
      <Ending {...shared} onDone={onDone} />
      <Dialogs {...shared} dialog={dialog} ranked={ranked} standings={standings(false)} result={result} />
    </div>
  );
}

function Announcements({ session }: { session: BrowserSession }) {
  return (
    <div class="visually-hidden" role="log" aria-label="Moves">
      {session.announcements.value.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}
