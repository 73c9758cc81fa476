import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card, Rules, View } from "../../api/messages";
import { cardName } from "../../rules/cards";
import { cardMark } from "../../rules/reading";
import { settings } from "../../settings/settings";
import { CardFace } from "../../table/CardFace";
import { suitColours } from "../../table/Table";
import { Icon } from "../../ui/Icon";
import { count } from "../../ui/words";

interface Props {
  rules: Rules;
  view: View;
  twins?: Card;
  onClose(): void;
}

/** The whole waste, in a tray that the table makes room for, so that play goes on while it is open. */
export function WasteTray({ rules, view, twins, onClose }: Props) {
  const { waste, passes_left } = view;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [waste.length]);
  // If it closes with the focus inside, the keyboard goes on from the waste and not from the top of the page.
  useLayoutEffect(() => {
    const tray = list.current?.parentElement;
    return () => {
      if (tray?.contains(document.activeElement)) document.querySelector<HTMLElement>('[data-place="waste"]')?.focus();
    };
  }, []);
  return (
    <section class={`waste-tray ${suitColours(rules)}`} aria-label="The waste">
      <p class="soft">
        <b>Waste: {count(waste.length, "card")}</b>,{" "}
        {passes_left > 0 ? "top last. A redeal keeps the order" : "the top one last"}.
      </p>
      <button type="button" class="button quiet" aria-label="Close the waste" onClick={onClose}>
        <Icon name="close" />
      </button>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long waste scrolls, and the keyboard must reach it */}
      <ol ref={list} class="waste-list" tabIndex={0} aria-label="Cards in the waste">
        {[...waste.entries()].map(([i, card]) => (
          <li key={i} class={`card ${cardMark(view, card, twins, settings.value.lightNext)}`}>
            <CardFace card={card} width={40} />
            <span class="visually-hidden">{cardName(card)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
