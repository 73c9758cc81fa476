import { isOrganiser } from "../account/session";
import type { Cases } from "../api/resources";
import { useResource } from "../api/useResource";
import { count } from "../ui/words";

/** How many wins wait for the user's ruling, as the page opens. It is undefined until that is known. */
export function useQueueLength(): number | undefined {
  const { data, error } = useResource<Cases>(isOrganiser.value ? "/admin/cases?limit=1" : null);
  return !isOrganiser.value || error ? 0 : data?.total;
}

export function QueueNotice({ waiting }: { waiting: number }) {
  if (!waiting) return null;
  return (
    <p class="notice">
      {count(waiting, "win")} {waiting === 1 ? "needs" : "need"} a ruling. <a href="/admin/fair-play">Open the queue</a>
    </p>
  );
}
