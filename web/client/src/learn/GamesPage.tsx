import { server } from "../api/server";
import { Page } from "../shell/Page";
import { blurbs } from "./blurbs";
import { GameIcon } from "./GameIcon";
import { MEASURED_DEALS, winnable } from "./shares";
import "./learn.css";

export function GamesPage() {
  const easiestFirst = server.games.toSorted((a, b) => (winnable[b.id] ?? 0) - (winnable[a.id] ?? 0));
  return (
    <Page title="Learn the games" width="reading">
      <h1>Five games, one family</h1>
      <p class="lead">
        Each takes two decks, shows every pile face up, and moves one card at a time. They differ in the shape of the
        piles, in what may go on what, and in whether the stock comes round again.
      </p>
      <section class="panel felt row spread">
        <div>
          <h2>Learn by playing</h2>
          <p class="soft">An easy deal, with a guide that points at each kind of move.</p>
        </div>
        <a class="button primary" href="/learn">
          Play a guided game
        </a>
      </section>
      <ul class="stack game-list">
        {easiestFirst.map(({ id, name, piles, depth, build, passes }) => (
          <li key={id} class="panel">
            <GameIcon game={id} />
            <div>
              <h2>
                <a href={`/games/${id}`}>{name}</a>
              </h2>
              <p>{blurbs[id]?.tagline}</p>
              <p class="soft small">
                {piles} piles of {depth} · {build === "suit" ? "in suit" : "alternating colours"} ·{" "}
                {passes > 1 ? "two passes" : "one pass"}
              </p>
            </div>
            <p class="share">
              <b>{winnable[id]}%</b> <span class="soft small">solved</span>
            </p>
          </li>
        ))}
      </ul>
      <p class="soft small">
        “Solved” is the share of {MEASURED_DEALS.toLocaleString("en")} random shuffles that our solver wins, knowing the
        order of the stock.
      </p>
      <article class="prose">
        <h2>How they are related</h2>
        <p>
          Forty Thieves is the original, and the hardest. Make its piles wider and shallower and you have Limited. Add a
          thirteenth pile to that, start the Aces at home, and you have Lucas, the easiest.
        </p>
        <p>
          Go the other way, to eight deep piles with a second pass through the stock, and you have Forty and Eight.
          Lower 48 is that game in alternating colours, which makes it easier.
        </p>
        <p>
          New to all of them? Start with <a href="/games/lucas">Lucas</a>, then read{" "}
          <a href="/race">how the daily race works</a>.
        </p>
      </article>
    </Page>
  );
}
