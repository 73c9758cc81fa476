/**
 * A control that is removed while it has the focus would send a keyboard or a screen reader back to the top of the page.
 * This hands the focus on: to the element marked `data-focus-fallback` if the page has one, and otherwise to what is
 * left of the control's surroundings.
 */
export function keepFocus(): void {
  /** The element that was focused last, then its ancestors. */
  let path: HTMLElement[] = [];
  document.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((target) => target instanceof HTMLElement);
  });

  new MutationObserver(() => {
    if (!path[0] || path[0].isConnected || document.activeElement !== document.body) return;
    const heir = heirOf(path.find((element) => element.isConnected));
    if (!heir) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}

function heirOf(survivor?: HTMLElement): HTMLElement | null {
  if (survivor?.closest("dialog")) return survivor;
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  return find("[data-focus-fallback]") ?? (survivor?.closest("main") ? survivor : find("main"));
}
