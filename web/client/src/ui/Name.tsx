export const profileLink = (name: string) => `/players/${encodeURIComponent(name)}`;

/** A player's name, set apart so that a right-to-left one cannot reorder the text around it. */
export function Name({ name, linked }: { name: string; linked?: boolean }) {
  if (!name) return <i class="name soft">A former player</i>;
  if (!linked) return <bdi class="name">{name}</bdi>;
  return (
    <a class="name" href={profileLink(name)}>
      <bdi>{name}</bdi>
    </a>
  );
}
