import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Card, Rules, View } from "../api/messages";
import type { CardSelection } from "../rules/gestures";
import { home } from "../rules/position";
import { settings } from "../settings/settings";
import { useMedia } from "../ui/useMedia";
import { Cards } from "./Cards";
import { boxOf, type Layout, type Size } from "./layout";
import { HintMarks, PileNumbers, Slots } from "./Marks";
import { layOut, makeRoom } from "./shapes";
import "./table.css";

const high = matchMedia("(min-height: 700px) and (max-aspect-ratio: 7 / 4)");

interface Props {
  view: View;
  /** With them, a game that builds in suit has a colour for each suit. */
  rules?: Rules;
  /** A move to point out on the cards. */
  hint?: string;
  /** Takes the height that its cards need. Otherwise it fills its parent. */
  picture?: boolean;
  /** Prints each pile's number over it, for text that names piles. */
  numbered?: boolean;
  /** The cards that the player has picked up. */
  picked?: CardSelection;
  /** Both copies of this card are marked, where they are face up. */
  twins?: Card;
  /** The controls that lie over the cards. Without them the table is only to be looked at. */
  children?(layout: Layout): ComponentChildren;
}

/** The one table, for playing, spectating, replays and pictures. */
export function Table({ view, rules, hint, picture, numbered, picked, twins, children }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();

  useLayoutEffect(() => {
    const node = root.current as HTMLElement;
    const measure = () => setSize({ width: node.clientWidth, height: picture ? node.clientWidth : node.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(node);
    measure();
    return () => observer.disconnect();
  }, [picture]);

  const { leftHanded, oneRow, lightNext } = settings.value;
  const highWindow = useMedia(high);
  const layout = useMemo(() => {
    if (!size?.width || !size.height) return undefined;
    const lengths = view.piles.map((pile) => pile.length);
    return makeRoom(layOut(size, lengths.length, { leftHanded, oneRow: oneRow || !!picture, highWindow }), lengths);
  }, [size?.width, size?.height, view.piles, leftHanded, oneRow, picture, highWindow]);

  const asImage = !children && { role: "img" as const, "aria-label": summary(view) };
  const style = picture && layout ? { height: `${heightOf(layout, view)}px` } : undefined;
  return (
    <div ref={root} class={`card-table ${suitColours(rules)}`} style={style} {...asImage}>
      {layout && (
        <>
          <Slots view={view} layout={layout} />
          {numbered && <PileNumbers layout={layout} />}
          <Cards view={view} layout={layout} picked={picked} twins={twins} lightNext={lightNext && !picture} />
          {hint && <HintMarks view={view} layout={layout} move={hint} />}
          {children?.(layout)}
        </>
      )}
    </div>
  );
}

/** The class that gives each suit its own colour, in the games where a card's colour means nothing else. */
export const suitColours = (rules?: Rules) => (rules?.build === "suit" && settings.value.suitColours ? "by-suit" : "");

function heightOf(layout: Layout, view: View): number {
  const bottoms = view.piles.map((_, i) => boxOf(layout, view, i)).map(({ y, h }) => y + h);
  return Math.max(...bottoms) + layout.stock.y;
}

const summary = (view: View) =>
  `A table of ${view.piles.length} piles, with ${home(view)} cards home, ${view.stock} in the stock and ${view.waste.length} in the waste`;
