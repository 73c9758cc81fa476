import { useEffect, useState } from "preact/hooks";
import { type News, type Request, subscribe } from "./subscriptions";

/** Subscribes for as long as the component is shown, and returns the latest message of each type. */
export function useLive(request: Request | null): News {
  const key = JSON.stringify(request);
  const [latest, setLatest] = useState<{ key: string; news: News }>();
  useEffect(() => (request ? subscribe(request, (news) => setLatest({ key, news })) : undefined), [key]);
  return latest?.key === key ? latest.news : {};
}
