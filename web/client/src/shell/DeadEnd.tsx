import type { ComponentChildren } from "preact";
import { useSignInLink } from "../account/next";
import { member } from "../account/session";
import { sentence } from "../ui/words";
import { Page } from "./Page";

interface Props {
  heading: string;
  why: string;
  /** The way on that is suggested. Without one, it is the home page. */
  way?: { href: string; label: string };
  /** An account might get further, so whoever has none is offered to log in. */
  logIn?: boolean;
  /** More buttons. */
  children?: ComponentChildren;
}

/** Stands in for a page that cannot be shown: says why, and where to go instead. */
export function DeadEnd({ heading, why, way, logIn, children }: Props) {
  const logInLink = useSignInLink("/login");
  return (
    <Page title={heading} width="narrow">
      <h1>{heading}</h1>
      <p class="soft" role="alert">
        {sentence(why)}
      </p>
      <div class="actions">
        {way && (
          <a class="button primary" href={way.href}>
            {way.label}
          </a>
        )}
        <a class={way ? "button" : "button primary"} href="/">
          Go to today’s games
        </a>
        {logIn && !member.value && (
          <a class="button" href={logInLink}>
            Log in
          </a>
        )}
        {children}
      </div>
    </Page>
  );
}
