import { useEffect } from "preact/hooks";
import { LoginPage } from "../account/LoginPage";
import { isOrganiser, registeredAccount, renew } from "../account/session";
import { useLiveResource } from "../live/useLiveResource";
import { ErrorPage } from "../shell/ErrorPage";
import { NotFound } from "../shell/NotFound";
import { Page } from "../shell/Page";
import { Loaded } from "../ui/Loaded";
import { Tabs } from "../ui/Tabs";
import { sections } from "./sections";
import "./admin.css";

export function AdminPage({ section: id = sections[0]?.id }: { section?: string }) {
  const loggedIn = registeredAccount.value !== null;
  // The role can come or go while the page is open, so the server is asked, with one of its cheapest admin routes.
  const access = useLiveResource(loggedIn ? "/admin/audit?limit=1" : null);
  const refused = access.error?.code === "forbidden";
  const allowed = access.data !== undefined;
  useEffect(() => {
    // The header's link follows the log-in's own word on the role. If this fails, the next renewal sets it right.
    if (isOrganiser.peek() ? refused : allowed) renew().catch(() => {});
  }, [refused, allowed]);

  if (!loggedIn) return <LoginPage />;
  if (refused) {
    return (
      <ErrorPage
        heading="For organisers only"
        why="This page is for those who run the club. One of them can make you an organiser too."
      />
    );
  }
  const section = sections.find((candidate) => candidate.id === id);
  if (!section) return <NotFound />;
  return (
    <Page title={`${section.title} · Organise`}>
      <h1>Organise</h1>
      <div class="stack admin-layout">
        <Tabs
          label="Sections"
          tabs={sections.map((each) => ({ href: `/admin/${each.id}`, text: each.title, current: each === section }))}
        />
        <Loaded resource={access} label="Checking that you are an organiser">
          {() => <section.Content />}
        </Loaded>
      </div>
    </Page>
  );
}
