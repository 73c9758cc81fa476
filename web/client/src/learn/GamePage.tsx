import type { Rules } from "../api/messages";
import { rulesOf, server } from "../api/server";
import { DECKS } from "../rules/cards";
import { NotFound } from "../shell/NotFound";
import { Page } from "../shell/Page";
import { Tabs } from "../ui/Tabs";
import { blurbs } from "./blurbs";
import { commonQuestions, guides } from "./guides";
import { LayoutPicture } from "./LayoutPicture";
import { TextSections } from "./TextSections";
import { WinShare } from "./WinShare";
import "./learn.css";

export function GamePage({ game }: { game: string }) {
  const rules = rulesOf(game);
  const guide = guides[game];
  if (!rules || !guide) return <NotFound />;
  const tabs = server.games.map(({ id, name }) => ({ href: `/games/${id}`, text: name, current: id === game }));

  return (
    <Page title={`How to play ${rules.name}`} width="reading">
      <Tabs label="Games" tabs={tabs} />
      <div class="heading">
        <div>
          <h1>{rules.name}</h1>
          <p class="soft">{blurbs[game]?.tagline}</p>
        </div>
        <div class="row">
          <a class="button primary" href={`/practice/${game}`}>
            Play {rules.name}
          </a>
          <a class="button" href={`/learn/${game}`}>
            With a guide
          </a>
        </div>
      </div>
      <LayoutPicture rules={rules} />
      <article class="prose">
        <h2>Rules</h2>
        <RuleList rules={rules} />
        <h2>How hard is it?</h2>
        <p>{guide.comparison}</p>
        <WinShare game={game} />
        <h2>Strategy</h2>
        <TextSections sections={guide.strategy} />
        <h2>Questions</h2>
        <div>
          {[...guide.questions, ...commonQuestions].map(([question, answer]) => (
            <details key={question}>
              <summary>{question}</summary>
              <p>{answer}</p>
            </details>
          ))}
        </div>
      </article>
    </Page>
  );
}

function RuleList({ rules: { piles, depth, build, passes, aces_home } }: { rules: Rules }) {
  const stock = DECKS - piles * depth - (aces_home ? 8 : 0);
  return (
    <ul>
      <li>
        <b>The deal.</b> Two decks make {piles} piles of {depth} cards, all face up, and a stock of {stock}.
        {aces_home && " The eight Aces start on the foundations."}
      </li>
      <li>
        <b>The goal.</b> Bring all {DECKS} cards home to the eight foundations, two for each suit, from Ace up to King.
        A card that is home stays there.
      </li>
      <li>
        <b>A move</b> takes the top card of a pile or of the waste. It goes home, on any empty pile, or on a card one
        rank higher{" "}
        {build === "suit" ? "of the same suit: the 6♠ on a 7♠" : "of the other colour: the 6♠ on a 7♥ or a 7♦"}. A King
        never goes on an Ace.
      </li>
      <li>
        <b>The stock</b> turns one card at a time onto the waste, which you may look through.{" "}
        {passes > 1
          ? "When it runs out, you may turn the waste over once, and its cards come again in the same order."
          : "You go through it only once."}
      </li>
    </ul>
  );
}
