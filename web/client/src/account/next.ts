// Logging in or registering is a detour: `?next=` remembers where the player was going.

import { useLocation } from "preact-iso/router";
import type { Grant } from "../api/resources";
import { switchTo } from "./session";

const detours = ["/login", "/register", "/reset"];

/** Where the player was going, which is never another site. */
function useNext(): string {
  const { path, url, query } = useLocation();
  const next = detours.includes(path) ? query.next : url;
  return next && /^\/[a-z]/.test(next) ? next : "/";
}

export function useSignInLink(page: "/login" | "/register"): string {
  const next = useNext();
  return next !== "/" ? `${page}?${new URLSearchParams({ next })}` : page;
}

/** Returns what ends the detour: it signs the player in and sends them on. */
export function useArrival(): (grant: Grant) => void {
  const { route } = useLocation();
  const next = useNext();
  return (grant) => {
    switchTo(grant);
    route(next, true);
  };
}
