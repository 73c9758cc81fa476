// The page's one WebSocket. It is open while anything is attached, signs in, and comes back by itself.

import { effect, signal, untracked } from "@preact/signals";
import { account, currentToken, renew, token } from "../account/session";
import type { ClientMessage, ServerMessage } from "../api/messages";
import { backoff, Pacer } from "./pace";

export interface Listener {
  /** A socket is open and signed in, and knows nothing of what earlier ones were asked. */
  opened(): void;
  received(message: ServerMessage): void;
  lost?(): void;
}

export const connection = signal<"idle" | "connecting" | "open" | "lost">("idle");

const SIGNED_OUT = 4001;
/** Silence is normal for this long when nothing was asked, and for `ANSWER_MS` when something was. */
const QUIET_MS = 20_000;
const ANSWER_MS = 3000;
const PONG_MS = 6000;
/** Keeps the socket across a change of page. */
const LINGER_MS = 5000;

const listeners = new Set<Listener>();
const outbox = new Pacer<string>((text) => socket?.send(text));

let socket: WebSocket | undefined;
let signedInWith: string | null = null;
let failures = 0;
let awaiting = false;
/** Whatever is due next: a ping, giving up on the socket, or another try. */
let timer: ReturnType<typeof setTimeout> | undefined;
let lingering: ReturnType<typeof setTimeout> | undefined;

/** Returns the function that detaches. */
export function attach(listener: Listener): () => void {
  listeners.add(listener);
  clearTimeout(lingering);
  if (connection.peek() === "open") listener.opened();
  else if (connection.peek() === "idle") connect();
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) lingering = setTimeout(() => hangUp("idle"), LINGER_MS);
  };
}

/** Does nothing unless the socket is open: listeners say again what they need in `opened`. */
export function send(message: ClientMessage): void {
  if (connection.peek() !== "open") return;
  outbox.push(JSON.stringify(message));
  if (!awaiting) after(ANSWER_MS, probe);
  awaiting = true;
}

function after(ms: number, action: () => void): void {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function connect(): void {
  hangUp(connection.peek() === "lost" ? "lost" : "connecting");
  const fresh = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/v1/ws`);
  socket = fresh;
  after(QUIET_MS / 2, retry);
  fresh.onopen = async () => {
    const current = await currentToken().catch(() => undefined);
    if (socket !== fresh) return;
    if (current === undefined) retry();
    else if (current) signIn(current);
    else ready();
  };
  fresh.onmessage = (event) => receive(JSON.parse(event.data));
  fresh.onclose = (event) => (event.code === SIGNED_OUT ? renewAndRetry() : retry());
}

function signIn(current: string): void {
  signedInWith = current;
  socket?.send(JSON.stringify({ type: "auth", token: current }));
}

function ready(): void {
  connection.value = "open";
  after(QUIET_MS, probe);
  for (const listener of [...listeners]) listener.opened();
}

function receive(message: ServerMessage): void {
  if (connection.peek() === "open") {
    failures = 0;
    awaiting = false;
    after(QUIET_MS, probe);
  } else if (message.type === "welcome") {
    ready();
  }
  const refused = message.type === "error" || message.type === "reject";
  if (refused && (message.code === "token_expired" || (message.type === "error" && message.for === "auth"))) {
    renewAndRetry();
    return;
  }
  for (const listener of [...listeners]) listener.received(message);
}

/** A socket whose network has gone looks open for minutes. Only an unanswered ping tells. */
function probe(): void {
  outbox.push(JSON.stringify({ type: "ping" }));
  awaiting = true;
  after(PONG_MS, retry);
}

function hangUp(next: "idle" | "connecting" | "lost"): void {
  const wasOpen = connection.peek() === "open";
  clearTimeout(timer);
  outbox.clear();
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = undefined;
  signedInWith = null;
  awaiting = false;
  connection.value = next;
  if (wasOpen) for (const listener of [...listeners]) listener.lost?.();
}

function retry(): void {
  hangUp("lost");
  after(backoff(failures++), connect);
}

function renewAndRetry(): void {
  retry();
  // The next socket waits for this renewal, or fails as it did and asks again.
  renew().catch(() => {});
}

/** Timers stop while a phone sleeps, and its socket dies unannounced. */
function wake(): void {
  if (document.hidden) return;
  if (connection.peek() === "open") {
    probe();
    after(ANSWER_MS, retry);
  } else if (connection.peek() === "lost") {
    connect();
  }
}

document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", wake);
addEventListener("online", wake);
addEventListener("offline", wake);

// A socket belongs to one player for life, but takes that player's new tokens.
let player = account.peek();
effect(() => {
  const [now, current] = [account.value, token.value];
  untracked(() => {
    if (now !== player && connection.value !== "idle") connect();
    else if (current && signedInWith && current !== signedInWith) signIn(current);
    player = now;
  });
});
