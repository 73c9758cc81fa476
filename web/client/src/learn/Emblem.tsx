import { LooseCard } from "../table/CardFace";
import { guides } from "./guides";
import "./learn.css";

export function Emblem({ game }: { game: string }) {
  return (
    <div class="emblem felt" aria-hidden="true">
      {guides[game]?.emblem.map((card) => (
        <LooseCard key={card} card={card} width={100} />
      ))}
    </div>
  );
}
