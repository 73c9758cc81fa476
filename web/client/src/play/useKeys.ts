import { useLayoutEffect, useRef } from "preact/hooks";

/** What each key does, by its lower-case name; `ctrl+z` stands for Command too. */
export type Bindings = Record<string, (() => void) | undefined>;

/** Listens anywhere on the page, except in a field or while a dialog is open. */
export function useKeys(bindings: Bindings): void {
  const latest = useRef(bindings);
  latest.current = bindings;

  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const typing = (event.target as Element).matches("select, textarea, input:not([type=checkbox])");
      if (typing || event.altKey || document.querySelector("dialog[open]")) return;
      const chord = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
      const action = latest.current[chord + event.key.toLowerCase()];
      if (!action) return;
      event.preventDefault();
      // A key held a moment too long must not draw half the stock.
      if (!event.repeat || /^(Arrow|[uz]$)/.test(event.key)) action();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);
}
