// Logging in or registering is a detour: `?next=` remembers where the player was going.

import { useLocation } from "preact-iso/router";
import type { Grant } from "../api/resources";
import { switchTo } from "./session";

const detours = ["/login", "/register", "/reset"];

export function useSignInLink(page: "/login" | "/register"): string {
  const { path, url, query } = useLocation();
  const next = detours.includes(path) ? query.next : url;
  return next && next !== "/" ? `${page}?${new URLSearchParams({ next })}` : page;
}

/** Returns what ends the detour: it signs the player in and sends them on, though never to another site. */
export function useArrival(): (grant: Grant) => void {
  const { query, route } = useLocation();
  return (grant) => {
    switchTo(grant);
    route(query.next && /^\/[a-z]/.test(query.next) ? query.next : "/", true);
  };
}
