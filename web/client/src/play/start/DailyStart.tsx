import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { useSignInLink } from "../../account/next";
import { registeredAccount } from "../../account/session";
import type { Rules } from "../../api/messages";
import type { Daily } from "../../api/resources";
import { hasDaily, rulesOf } from "../../api/server";
import { LiveBoard } from "../../race/LiveBoard";
import { useToday } from "../../race/useToday";
import { UNSEEN } from "../../rules/cards";
import { buildWords } from "../../rules/describe";
import { settings } from "../../settings/settings";
import { ErrorPage } from "../../shell/ErrorPage";
import { NotFound } from "../../shell/NotFound";
import { Page } from "../../shell/Page";
import { LooseCard } from "../../table/CardFace";
import { formatDay } from "../../ui/days";
import { Loaded, Waiting } from "../../ui/Loaded";
import { gradeNames } from "../../ui/words";
import { Opening } from "./Opening";
import "./start.css";

/** The page before a daily. The clock starts when the cards are sent, so they are not asked for until Start. */
export function DailyStart({ game }: { game: string }) {
  const rules = rulesOf(game);
  const today = useToday();
  const daily = today.data?.dailies.find((daily) => daily.game === game);
  const [started, setStarted] = useState<Daily>();
  const [refused, setRefused] = useState<Daily>();
  const { route } = useLocation();

  const mine = daily?.mine?.attempt;
  useEffect(() => {
    if (mine) route(`/play/${mine}`, true);
  }, [mine]);

  if (!rules) return <NotFound />;
  if (!hasDaily(game)) return <NoDaily rules={rules} />;
  // The player's bot may start after this page was fetched. The server then refuses a start made without the warning.
  const botWentFirst = !!daily?.bot_went_first || (refused?.game === game && refused.day === daily?.day);
  function warnInstead(code: string) {
    if (code !== "conflict") return;
    setRefused(started);
    setStarted(undefined);
  }
  if (started?.game === game) {
    const request = { daily: game, day: started.day, unassisted: !started.bot_went_first };
    return <Opening request={request} onRefused={warnInstead} />;
  }
  let waitingFor = "Fetching today’s deal…";
  if (today.data) waitingFor = mine ? "Opening your game…" : "The solver is proving today’s deal…";
  return (
    <Page title={`Daily ${rules.name}`}>
      {today.error && !today.data ? (
        <Loaded resource={today} label="Fetching today’s games">
          {() => null}
        </Loaded>
      ) : (
        <div class="daily-start">
          <Invitation
            rules={rules}
            daily={mine ? undefined : daily}
            waitingFor={waitingFor}
            botWentFirst={botWentFirst}
            start={() => setStarted(daily && { ...daily, bot_went_first: botWentFirst })}
          />
          <div class="panel">
            {daily && !mine ? <LiveBoard game={game} day={daily.day} /> : <Waiting label="Waiting for today’s board" />}
          </div>
        </div>
      )}
    </Page>
  );
}

function NoDaily({ rules }: { rules: Rules }) {
  return (
    <ErrorPage
      heading={`${rules.name} has no daily here`}
      why="This server races on other games, but you can practise this one as much as you like."
      link={{ href: `/practice/${rules.id}`, label: `Practise ${rules.name}` }}
    />
  );
}

interface InvitationProps {
  rules: Rules;
  /** Until it comes, the card has the same size, and says what it is waiting for. */
  daily?: Daily;
  waitingFor: string;
  botWentFirst: boolean;
  start(): void;
}

function Invitation({ rules, daily, waitingFor, botWentFirst, start }: InvitationProps) {
  const [logIn, register] = [useSignInLink("/login"), useSignInLink("/register")];
  return (
    <section class="start-card felt stack">
      <div class="backs" aria-hidden="true">
        {[0, 1, 2].map((i) => (
          <LooseCard key={i} card={UNSEEN} width={66} />
        ))}
      </div>
      <div>
        <p class="eyebrow">{daily ? formatDay(daily.day) : "Today"}</p>
        <h1>Daily {rules.name}</h1>
        <p class="soft" role="status">
          {daily ? `${gradeNames[daily.grade]} · par ${daily.par} moves` : waitingFor}
        </p>
        <p class="soft">Builds down {buildWords(rules)}</p>
      </div>
      {botWentFirst && (
        <p class="notice small" role="alert">
          <b>Your bot started this deal before you,</b> and could have shown you its cards. So your game will count as
          assisted, and rank after all unassisted ones. A bot made with “Wait for me” lets you go first.
        </p>
      )}
      {registeredAccount.value ? (
        <p>
          <button type="button" class="button primary large" disabled={!daily} onClick={start}>
            {botWentFirst ? "Start, assisted" : "Start"}
          </button>
        </p>
      ) : (
        <p class="row">
          <a class="button primary large" href={register}>
            Register to race
          </a>
          <a class="button large" href={logIn}>
            Log in
          </a>
        </p>
      )}
      <p class="soft small">
        Everyone gets this deal, and it can be won. You have one attempt. The clock starts when you see the cards and
        never pauses; undo and restart cost only the time and moves they take.
      </p>
      <p class="small">
        {settings.value.guided ? (
          <a href={`/practice/${rules.id}`}>Practise first</a>
        ) : (
          <a href={`/learn/${rules.id}`}>New to it? Learn by playing</a>
        )}{" "}
        · <a href={`/games/${rules.id}`}>How to play</a>
      </p>
    </section>
  );
}
