import { useLocation } from "preact-iso/router";

/** Makes links to this page with some of its query changed. An undefined value drops that key. */
export function useQueryLink(): (changes: Record<string, string | undefined>) => string {
  const { path, query } = useLocation();
  return (changes) => {
    const kept = Object.entries({ ...query, ...changes }).filter((pair): pair is [string, string] => !!pair[1]);
    return kept.length ? `${path}?${new URLSearchParams(kept)}` : path;
  };
}
