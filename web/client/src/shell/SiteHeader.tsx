import { useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { useSignInLink } from "../account/next";
import { isOrganiser, registeredAccount } from "../account/session";
import { clubName, server } from "../api/server";
import { ClubLogo } from "../club/ClubLogo";
import { SettingsDialog } from "../settings/SettingsDialog";
import { Icon, type IconName } from "../ui/Icon";
import { Name, profileLink } from "../ui/Name";

const sections: { href: string; text: string; icon: IconName; paths: RegExp }[] = [
  { href: "/", text: "Today", icon: "sun", paths: /^\/$/ },
  { href: "/board", text: "Boards", icon: "podium", paths: /^\/(board|standings)/ },
  { href: "/compete", text: "Compete", icon: "people", paths: /^\/(compete|room|tournament|league|challenge)/ },
  { href: "/archive", text: "Archive", icon: "calendar", paths: /^\/archive/ },
  { href: "/games", text: "Learn", icon: "book", paths: /^\/(games|race)/ },
  { href: "/admin", text: "Organise", icon: "key", paths: /^\/admin/ },
];

export function SiteHeader() {
  const { path } = useLocation();
  const [settingsOpen, setSettingsOpen] = useState(false);
  const offered = sections.filter(({ href }) => href !== "/admin" || isOrganiser.value);
  return (
    <header class="site-header">
      <a href="/" class="brand">
        <ClubLogo size={30} />
        <bdi class={server.name && "club-name"}>{clubName()}</bdi>
      </a>
      <nav class="site-nav" aria-label="Site">
        {offered.map(({ href, text, icon, paths }) => (
          <a key={href} href={href} aria-current={paths.test(path) ? "page" : undefined}>
            <Icon name={icon} />
            {text}
          </a>
        ))}
      </nav>
      <button type="button" class="button quiet square" aria-label="Settings" onClick={() => setSettingsOpen(true)}>
        <Icon name="sliders" />
      </button>
      <Player />
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
    </header>
  );
}

function Player() {
  const logIn = useSignInLink("/login");
  const player = registeredAccount.value;
  if (!player) {
    return (
      <a class="button compact" href={logIn}>
        Log in
      </a>
    );
  }
  return (
    <a class="button compact player" href={profileLink(player.name)}>
      <Name name={player.name} />
    </a>
  );
}
