import { useLocation } from "preact-iso/router";
import { account } from "../account/session";
import { post } from "../api/http";
import { useLiveResource } from "../live/useLiveResource";
import { Loaded } from "../ui/Loaded";
import { Name } from "../ui/Name";
import { Pager, pageQuery, usePage } from "../ui/Pager";
import { TaskButton } from "../ui/TaskButton";
import { TeamChoice } from "./TeamChoice";
import type { LeagueMembers, SectionProps } from "./types";

export function Members(props: SectionProps) {
  const { league, path } = props;
  const members = useLiveResource<LeagueMembers>(`${path}/members?${pageQuery(usePage())}`);
  return (
    <section class="panel stack league-section" aria-label="Members">
      <Loaded resource={members} label="Fetching the members">
        {({ total, entries }) => (
          <>
            <ul class="listing league-members">
              {entries.map((member) => (
                <Member key={member.name} {...props} member={member} />
              ))}
            </ul>
            <Pager total={total} />
          </>
        )}
      </Loaded>
      {league.me && league.teams.length > 0 && (
        <p class="soft small">A change of team counts from today. Earlier points stay with the old team.</p>
      )}
    </section>
  );
}

function Member({ member, ...props }: SectionProps & { member: LeagueMembers["entries"][number] }) {
  const { league, remove } = props;
  const { name, left } = member;
  const mine = !!league.me && name === account.value?.name;
  const team = league.teams.find(({ team }) => team === member.team);
  const mayChoose = (mine || league.me?.owner) && !left && league.teams.length > 0;
  return (
    <li>
      <div class="league-member">
        <Name name={name} linked />
        {name === league.owner && <span class="badge">owner</span>}
        {left && <span class="badge">left</span>}
      </div>
      {mayChoose ? <TeamChoice {...props} member={member} /> : team && <bdi class="badge">{team.name}</bdi>}
      {mine && <Leave {...props} />}
      {!mine && league.me?.owner && (
        <TaskButton
          class="compact quiet"
          task={() => remove(`/members/${encodeURIComponent(name)}`)}
          label={`Remove ${name}`}
          confirm={{
            title: "Remove this player?",
            text: (
              <>
                <Name name={name} /> leaves the league, and loses their points in this season. Finished seasons stay as
                they are. They can join again by the link, unless you close the league in its settings.
              </>
            ),
            submit: "Remove",
          }}
        >
          Remove
        </TaskButton>
      )}
    </li>
  );
}

function Leave({ league, path }: SectionProps) {
  const { route } = useLocation();
  const successor = league.me?.owner ? " The member who has been here longest becomes its owner." : "";
  const text =
    league.members === 1
      ? "You are its last member, so the league and all its seasons are deleted."
      : `Your points up to yesterday stay in the table.${successor}`;
  return (
    <TaskButton
      task={() => post(`${path}/leave`).then(() => route("/compete"))}
      confirm={{ title: "Leave this league?", text, submit: "Leave" }}
    >
      Leave
    </TaskButton>
  );
}
