// The controls over the cards: a button for each place, for the keyboard and screen readers,
// on an overlay that takes the pointer.

import { useEffect, useState } from "preact/hooks";
import type { View } from "../../api/messages";
import { cardName, cardOf, SUITS, suitName } from "../../rules/cards";
import { sourceName } from "../../rules/describe";
import { type CardSelection, dropTargets, runLength } from "../../rules/gestures";
import type { Place, Source } from "../../rules/notation";
import { cardsAt, home, stockMove } from "../../rules/position";
import { cardIn, describeNext, describeTwin } from "../../rules/reading";
import { changeSettings, settings } from "../../settings/settings";
import { placed } from "../../table/Cards";
import { boxOf } from "../../table/layout";
import { Ring, under } from "../../table/Marks";
import { Icon } from "../../ui/Icon";
import { useKeys } from "../../ui/useKeys";
import { count } from "../../ui/words";
import type { Refusal } from "../machine/state";
import { Inspection } from "./Inspection";
import { type TableControls, usePointer } from "./usePointer";

/** The key of each pile. */
const PILE_KEYS = "1234567890abc";

interface Props extends Omit<TableControls, "switchNext"> {
  refusal?: Refusal;
  wasteOpen: boolean;
}

export function Places(props: Props) {
  const { rules, view, layout, session, picked, pick, inspected, inspect, browseWaste, wasteOpen, refusal } = props;
  const { overlay, over, cancel, handlers } = usePointer({ ...props, switchNext });
  const zoomed = useZoomed();
  const [cursor, setCursor] = useState<Place>(0);
  const [showKeys, setShowKeys] = useState(false);
  // How many cards of the run are chosen. It goes back to 1 when the position changes.
  const [chosen, setChosen] = useState({ view, count: 1 });

  const places: Place[] = [...view.piles.keys(), "waste", "stock", "foundation"];
  const isSource = (place: Place): place is Source => place !== "stock" && place !== "foundation";
  const selectionAt = (from: Source): CardSelection => ({
    from,
    count: from === cursor && chosen.view === view ? chosen.count : 1,
  });
  const nameOf = ({ from, count }: CardSelection) => cardName(cardsAt(view, from).at(-count) ?? "");

  const focus = (place: Place) => overlay.current?.querySelector<HTMLElement>(`[data-place="${place}"]`)?.focus();
  const step = (by: number) => focus(places.at((places.indexOf(cursor) + by) % places.length) as Place);

  function extend(by: number) {
    if (!isSource(cursor) || picked || cardsAt(view, cursor).length === 0) return;
    const count = Math.max(1, Math.min(selectionAt(cursor).count + by, runLength(rules, view, cursor)));
    focus(cursor);
    setChosen({ view, count });
    session.announce(`${count} chosen, from the ${nameOf({ from: cursor, count })}.`);
  }

  function move(selection: CardSelection, to?: Place) {
    pick(undefined);
    if (to !== "waste" && to !== "stock") session.intend({ kind: "move", selection, to });
  }

  /** `lift` picks the cards up, where otherwise they would go straight to their place. */
  function activate(place: Place, lift: boolean) {
    if (picked && picked.from === place && lift) putBack();
    else if (picked) move(picked, picked.from === place ? undefined : place);
    else if (place === "stock") session.intend({ kind: "draw" });
    else if (place === "foundation") switchNext();
    else if (cardsAt(view, place).length === 0) return;
    else if (lift) pickUp(selectionAt(place));
    else move(selectionAt(place));
  }

  function pickUp(selection: CardSelection) {
    pick(selection);
    const fits = dropTargets(rules, view, selection).map((to) =>
      to === "foundation" ? "a foundation" : sourceName(to),
    );
    session.announce(`Holding the ${nameOf(selection)}. It fits ${fits.join(", ") || "nowhere"}.`);
  }

  function putBack() {
    cancel();
    pick(undefined);
    inspect(undefined);
    if (picked) session.announce("Put back.");
  }

  /** The focus stays on the table, so a screen reader has to be told. */
  function switchWaste() {
    browseWaste();
    session.announce(wasteOpen ? "The waste is closed." : "The waste is open, in a list after the table.");
  }

  function closeOrPutBack() {
    if (wasteOpen && !picked) switchWaste();
    else putBack();
  }

  function showTwin() {
    const selection = picked ?? (isSource(cursor) ? selectionAt(cursor) : undefined);
    if (!selection || !cardIn(view, selection)) return;
    focus(cursor);
    inspect(selection);
    session.announce(describeTwin(view, selection));
  }

  function switchNext() {
    const lightNext = !settings.value.lightNext;
    changeSettings({ lightNext });
    session.announce(lightNext ? describeNext(view) : "The next cards are no longer lit.");
  }

  function sendHome() {
    if (picked) move(picked, "foundation");
    else if (isSource(cursor)) move({ from: cursor, count: 1 }, "foundation");
  }

  useKeys({
    ...Object.fromEntries(view.piles.map((_, i) => [PILE_KEYS[i], () => focus(i)])),
    w: () => focus("waste"),
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    arrowup: () => extend(1),
    arrowdown: () => extend(-1),
    d: () => session.intend({ kind: "draw" }),
    f: sendHome,
    l: switchWaste,
    t: showTwin,
    n: switchNext,
    escape: closeOrPutBack,
  });

  function onKey(event: KeyboardEvent, place: Place) {
    setShowKeys(true);
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) activate(place, event.key === " ");
  }

  const pickedCard = picked && cardsAt(view, picked.from).at(-picked.count);
  return (
    <>
      {picked &&
        dropTargets(rules, view, picked).map((to) => (
          <Ring key={to} kind={to === over ? "chosen" : "target"} box={boxOf(layout, view, to, 1, pickedCard)} />
        ))}
      {inspected && !picked && <Inspection rules={rules} view={view} layout={layout} selection={inspected} />}
      {refusal?.selection && (
        <Ring key={refusal} kind="refused" box={boxOf(layout, view, refusal.selection.from, refusal.selection.count)} />
      )}
      <div
        ref={overlay}
        class={`places ${showKeys ? "show-keys" : ""} ${zoomed ? "zoomed" : ""}`}
        role="application"
        aria-label="Card table. Press ? for the keys."
        {...handlers}
        onTouchMove={zoomed ? handlers.onTouchMove : undefined}
      >
        {places.map((place) => (
          <button
            key={place}
            type="button"
            class="place"
            data-place={place}
            data-key={typeof place === "number" ? PILE_KEYS[place] : place === "stock" ? "d" : place[0]}
            style={placed(boxOf(layout, view, place, isSource(place) ? selectionAt(place).count : 1))}
            tabIndex={place === cursor ? 0 : -1}
            data-focus-fallback={place === cursor || undefined}
            aria-label={label(view, place)}
            onFocus={(event) => {
              setShowKeys(event.currentTarget.matches(":focus-visible"));
              if (place !== cursor) setChosen({ view, count: 1 });
              setCursor(place);
            }}
            onBlur={() => {
              setShowKeys(false);
              if (showKeys) inspect(undefined);
            }}
            onKeyDown={(event) => onKey(event, place)}
            onKeyUp={(event) => onKey(event, place)}
            // A click that no pointer made comes from a screen reader or voice control.
            onClick={(event) => {
              if (event.detail === 0) activate(place, picked?.from !== place);
            }}
          />
        ))}
      </div>
      {view.waste.length > 0 && (
        <button
          type="button"
          class="caption"
          style={placed(under(boxOf(layout, view, "waste")))}
          aria-label={`Look through the waste: ${count(view.waste.length, "card")}`}
          aria-expanded={wasteOpen}
          onClick={browseWaste}
        >
          <Icon name="eye" />
          {view.waste.length}
        </button>
      )}
    </>
  );
}

/** Whether the player has pinched the page larger than the screen. */
function useZoomed(): boolean {
  const isZoomed = () => (visualViewport?.scale ?? 1) > 1.02;
  const [zoomed, setZoomed] = useState(isZoomed);
  useEffect(() => {
    const update = () => setZoomed(isZoomed());
    visualViewport?.addEventListener("resize", update);
    return () => visualViewport?.removeEventListener("resize", update);
  }, []);
  return zoomed;
}

function label(view: View, place: Place): string {
  if (place === "stock") {
    const offer = stockMove(view) === "r" ? " Turn the waste over." : "";
    return `Stock: ${count(view.stock, "card")}, ${count(view.passes_left, "redeal")} left.${offer}`;
  }
  if (place === "foundation") {
    const top = (suit: (typeof SUITS)[number]) =>
      view.foundations[suit].map((rank) => (rank ? cardName(cardOf(rank, suit)).split(" ")[0] : "empty")).join(" and ");
    return `Foundations: ${home(view)} home. ${SUITS.map((suit) => `${suitName(suit)} ${top(suit)}`).join(", ")}`;
  }
  const [top, ...covered] = cardsAt(view, place).map(cardName).reverse();
  if (place === "waste") return `Waste: ${top ?? "empty"}`;
  return `Pile ${place + 1}: ${top ?? "empty"}${covered.length > 0 ? `, on ${covered.join(", ")}` : ""}`;
}
