import { MEASURED_DEALS, winnable } from "./shares";

/** How many shuffles of a game the solver wins. */
export function WinShare({ game }: { game: string }) {
  return (
    <figure class="win-share panel">
      <b>{winnable[game]}%</b>
      <figcaption class="soft small">
        of {MEASURED_DEALS.toLocaleString("en")} random shuffles were won by our solver. It knows the order of the
        stock, so expect to win fewer.
      </figcaption>
    </figure>
  );
}
