// The server holds one subscription of each kind for a socket. Here any number of components share it.

import type {
  Board,
  ClientMessage,
  Failure,
  Ghosts,
  Rank,
  Room,
  ServerMessage,
  Spectated,
  Subscription,
} from "../api/messages";
import { backoff, isPassing } from "./pace";
import { attach, type Listener, send } from "./socket";

export type Request = Extract<ClientMessage, { type: Subscription }>;

export interface News {
  board?: Board;
  rank?: Rank;
  ghosts?: Ghosts;
  table?: Spectated;
  room?: Room;
  /** Why the request was refused. A passing error is retried, and cleared by the next message. */
  error?: Failure;
}

interface Subscriber {
  request: Request;
  tell(news: News): void;
}

const same = (a?: Request, b?: Request) => JSON.stringify(a) === JSON.stringify(b);

/** The subscribers of one kind. The newest one's request is in force, and all who asked the same are told. */
class Channel implements Listener {
  private subscribers: Subscriber[] = [];
  private request?: Request;
  private news: News = {};
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private detach?: () => void;

  constructor(private readonly kind: Subscription) {}

  add(subscriber: Subscriber): () => void {
    this.subscribers.push(subscriber);
    this.follow();
    subscriber.tell(this.news);
    return () => {
      this.subscribers = this.subscribers.filter((other) => other !== subscriber);
      this.follow();
    };
  }

  opened(): void {
    clearTimeout(this.timer);
    if (this.request) send(this.request);
  }

  received(message: ServerMessage): void {
    if (!this.request) return;
    if (message.type === "state" && this.kind === "ghosts") {
      this.opened(); // each `play` ends it
    } else if (message.type === "error" && message.for === this.kind) {
      if (isPassing(message.code)) this.timer = setTimeout(() => this.opened(), backoff(++this.failures));
      this.publish({ ...this.news, error: message });
    } else if (answers(message, this.request)) {
      this.failures = 0;
      this.publish({ ...this.news, error: undefined, [message.type]: message });
    }
  }

  private publish(news: News): void {
    this.news = news;
    for (const { request, tell } of this.subscribers) if (same(request, this.request)) tell(news);
  }

  private follow(): void {
    const request = this.subscribers.at(-1)?.request;
    if (same(request, this.request)) return;
    this.request = request;
    this.news = {};
    this.detach?.();
    this.detach = request && attach(this);
    if (!request) send({ type: "stop", what: this.kind });
  }
}

/** Messages for the subscription before this one may still be on their way. */
function answers(message: ServerMessage, request: Request): boolean {
  switch (request.type) {
    case "watch":
      return (
        (message.type === "board" || message.type === "rank") &&
        message.game === request.daily &&
        message.day === (request.day ?? message.day) &&
        message.by === (request.by ?? "time")
      );
    case "spectate":
      return message.type === "table" && ("daily" in request || message.attempt === request.attempt);
    case "room":
      return message.type === "room" && message.room === request.room;
    case "ghosts":
      return message.type === "ghosts";
  }
}

const channels: Partial<Record<Subscription, Channel>> = {};

/** Returns the function that unsubscribes. */
export function subscribe(request: Request, tell: (news: News) => void): () => void {
  const channel = channels[request.type] ?? new Channel(request.type);
  channels[request.type] = channel;
  return channel.add({ request, tell });
}
