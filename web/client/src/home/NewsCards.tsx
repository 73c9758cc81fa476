import type { Home } from "../api/resources";
import { Icon } from "../ui/Icon";
import type { NewsItem } from "./news";

export function NewsCards({ items, career }: { items: NewsItem[]; career: Home["career"] }) {
  if (items.length === 0) return null;
  const title = career?.places.length || career?.overtakes.length ? "Since your last visit" : "Coming up";
  return (
    <section class="home-news" aria-label={title}>
      <h2 class="eyebrow">{title}</h2>
      <ul class="news">
        {items.map(({ icon, headline, detail, href, bright }) => (
          <li key={href}>
            <a class={bright ? "bright" : undefined} href={href}>
              <Icon name={icon} />
              <b>{headline}</b> <span class="soft small">{detail}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
