import { DeadEnd } from "./DeadEnd";

export function NotFound() {
  return (
    <DeadEnd heading="There is no such page" why="The link may be mistyped, or what it led to may have expired." />
  );
}
