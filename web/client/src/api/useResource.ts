import { useCallback, useEffect, useState } from "preact/hooks";
import { account } from "../account/session";
import { get } from "./http";
import type { ApiError } from "./request";

export interface Resource<T> {
  data?: T;
  error?: ApiError;
  /** Fetches again, keeping the old data on show meanwhile. */
  reload(): void;
}

/** GETs `path`, and again when it or the signed-in player changes. A null path fetches nothing. */
export function useResource<T>(path: string | null): Resource<T> {
  const [answer, setAnswer] = useState<{ path: string; data?: T; error?: ApiError }>();
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((n) => n + 1), []);

  useEffect(() => {
    if (path === null) return;
    let wanted = true;
    get<T>(path).then(
      (data) => wanted && setAnswer({ path, data }),
      (error) => wanted && setAnswer((old) => ({ path, error, data: old?.path === path ? old.data : undefined })),
    );
    return () => {
      wanted = false;
    };
  }, [path, round, account.value]);

  return answer?.path === path ? { data: answer.data, error: answer.error, reload } : { reload };
}
