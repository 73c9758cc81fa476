interface Props {
  label: string;
  tabs: { href: string; text: string; current: boolean }[];
}

/** Links to sibling pages, such as each game's. */
export function Tabs({ label, tabs }: Props) {
  if (tabs.length < 2) return null;
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ href, text, current }) => (
        <a key={href} href={href} aria-current={current ? "page" : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}
