import type { ComponentChildren } from "preact";
import { useLocation } from "preact-iso/router";
import { account } from "../account/session";
import { useTitle } from "../ui/useTitle";
import "./shell.css";

interface Props {
  title: string;
  width?: "narrow" | "wide";
  children: ComponentChildren;
}

/** The site's header and footer around a page. A page that needs the whole screen goes without. */
export function Page({ title, width, children }: Props) {
  useTitle(title);
  const { path } = useLocation();
  return (
    <div class="site">
      <header class="masthead">
        <a href="/" class="brand" aria-current={path === "/" ? "page" : undefined}>
          <img src="/icon.svg" alt="" width="30" height="30" />
          Sesame
        </a>
        {account.value?.name}
      </header>
      <main class={`page ${width ?? ""}`}>{children}</main>
    </div>
  );
}
