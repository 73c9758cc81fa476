import { connection } from "./socket";
import "./live.css";

const WORDS = { idle: "Not connected", connecting: "Connecting", open: "Connected", lost: "Reconnecting" };

/** A dot, with words beside it when the connection has been lost. */
export function ConnectionBadge() {
  const state = connection.value;
  return (
    <span class={`connection ${state}`} role="status" title={WORDS[state]}>
      <span class={state === "lost" ? undefined : "visually-hidden"}>{WORDS[state]}</span>
    </span>
  );
}
