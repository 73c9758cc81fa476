import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Home, Today } from "../api/resources";
import { gameName, server } from "../api/server";
import { VoidedNotice } from "../club/VoidedNotice";
import { QueueNotice, useQueueLength } from "../fairplay/QueueNotice";
import { RulingNotices } from "../fairplay/RulingNotices";
import { pageIsCurrent } from "../live/current";
import { LiveBoard } from "../race/LiveBoard";
import { Countdown } from "../race/NextDeal";
import { hasEnded } from "../race/outcome";
import { useToday } from "../race/useToday";
import { Page } from "../shell/Page";
import { Loaded } from "../ui/Loaded";
import { GameRow } from "./GameRow";
import { Hero } from "./Hero";
import { NewsCards } from "./NewsCards";
import { type NewsItem, newsOf } from "./news";
import { Resume } from "./Resume";
import { useHome } from "./useHome";
import "./home.css";

/** It is drawn once all its answers have come, so that nothing jumps. It can do without any but the dailies. */
export function HomePage() {
  const today = useToday();
  const home = useHome(today.data?.now);
  const queue = useQueueLength();
  const ready = (home.data || home.error) && queue !== undefined ? today : { ...today, data: undefined };
  return (
    <Page title="Today’s games">
      <Loaded resource={ready} label="Fetching today’s games">
        {(data) => <Content today={data} home={home.data} queue={queue ?? 0} reload={home.reload} />}
      </Loaded>
    </Page>
  );
}

function Content({ today, home, queue, reload }: { today: Today; home?: Home; queue: number; reload(): void }) {
  const games = [...new Set([...server.dailies, ...server.games.map(({ id }) => id)])];
  const dailyOf = (game: string) => today.dailies.find((daily) => daily.game === game);
  const [featured = ""] = games;
  const daily = dailyOf(featured);
  const recent = home?.attempts?.attempts ?? [];
  const news = home ? newsOf(home, today) : [];
  const done = today.dailies.filter(({ mine }) => hasEnded(mine)).length;

  return (
    <>
      <Hero game={featured} today={today} career={home?.career} />
      <VoidedNotice days={[daily?.voided]} />
      <RulingNotices rulings={home?.rulings?.rulings} onDismissed={reload} />
      <QueueNotice waiting={queue} />
      <Resume latest={recent[0]} today={today.day} />
      <div class="columns home">
        <NewsCards items={news} career={home?.career} />
        <section class="panel stack home-games" aria-label="Today’s games">
          <div class="row spread">
            <h2>Today’s games</h2>
            {done > 0 && (
              <span class="badge">
                {done} of {today.dailies.length} played
              </span>
            )}
          </div>
          <ul class="listing games">
            {games.map((game) => (
              <GameRow key={game} game={game} daily={dailyOf(game)} />
            ))}
          </ul>
          <Countdown today={today} />
        </section>
        {daily && (
          <div class="panel stack home-board">
            <div class="row spread">
              <h2>
                {gameName(featured)} {pageIsCurrent.value ? "live" : "board"}
              </h2>
              <a class="small" href={`/board/${featured}`}>
                Full board
              </a>
            </div>
            <LiveBoard game={featured} day={today.day} brief mayWatch={hasEnded(daily.mine)} />
          </div>
        )}
        {home && <MineOnDemand home={home} news={news} />}
      </div>
    </>
  );
}

const mineCode = signal<typeof import("./Mine")>();

/** A first visit has none of these panels, so their code comes on demand. The page is of use without it. */
function MineOnDemand({ home, news }: { home: Home; news: NewsItem[] }) {
  const wanted = !!home.career || !!home.attempts || home.tournaments.coming.length > 0;
  useEffect(() => {
    if (!wanted) return;
    import("./Mine")
      .catch(() => undefined)
      .then((loaded) => {
        mineCode.value = loaded;
      });
  }, [wanted]);
  const loaded = mineCode.value;
  return loaded ? <loaded.Mine home={home} news={news} /> : null;
}
