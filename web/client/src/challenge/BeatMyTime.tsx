interface Props {
  attempt: string;
  won: boolean;
  class?: string;
}

/** A link that makes a challenge of one of the user's own ended games. */
export function BeatMyTime({ attempt, won, class: className }: Props) {
  return (
    <a class={className} href={`/challenges/from/${attempt}`}>
      {won ? "Beat my time" : "Challenge"}
    </a>
  );
}
