import { useState } from "preact/hooks";
import { del, post } from "../api/http";
import type { Invite, Invites, Server } from "../api/resources";
import { server } from "../api/server";
import { useLiveResource } from "../live/useLiveResource";
import { Dialog } from "../ui/Dialog";
import { Field, Form, Select } from "../ui/Form";
import { Loaded } from "../ui/Loaded";
import { isolate } from "../ui/Name";
import { Pager, pageQuery, usePage } from "../ui/Pager";
import { LinkToSend } from "./LinkToSend";
import { formatInstant } from "./when";

const spans: [days: string, label: string][] = [
  ["1", "A day"],
  ["7", "A week"],
  ["14", "Two weeks"],
  ["30", "A month"],
  ["365", "A year"],
];

const endings = { used_up: "Used up", expired: "Expired", revoked: "Revoked" };

const warnings: Partial<Record<Server["registration"], string>> = {
  open: "Anyone can register at the moment, with or without an invite.",
  closed: "The club takes no new accounts at the moment, so invites do not work.",
};

const titleOf = ({ id, label }: Invite) => (label ? isolate(label) : `Invite ${id}`);

export function InvitesSection() {
  const list = useLiveResource<Invites>(`/admin/invites?${pageQuery(usePage())}`);
  const warning = warnings[useLiveResource<Server>("/server").data?.registration ?? server.registration];
  const [shown, setShown] = useState<Invite>();
  const [revoking, setRevoking] = useState<Invite>();

  async function make({ label, people, days }: Record<string, string>) {
    setShown(await post<Invite>("/admin/invites", { label, max_uses: Number(people), days: Number(days) }));
    list.reload();
  }

  async function revoke({ id }: Invite) {
    await del(`/admin/invites/${id}`);
    setRevoking(undefined);
    list.reload();
  }

  return (
    <section class="stack admin-section">
      <h2>Invites</h2>
      {warning && (
        <p class="notice">
          {warning} You can change that under <a href="/admin/club">Club</a>.
        </p>
      )}
      <div class="panel">
        <Form submit="Make an invite link" onSubmit={make}>
          <div class="admin-fields">
            <Field label="How many people" name="people" autocomplete="off" range={[1, 10_000]} defaultValue="10" />
            <Select label="Works for" name="days" initial="14" options={spans} />
            <Field label="Label (optional)" name="label" autocomplete="off" optional maxLength={60} />
          </div>
        </Form>
      </div>
      <Loaded resource={list} label="Fetching the invites">
        {({ total, invites }) => (
          <>
            {invites.length === 0 ? (
              <p class="empty">No invites yet. One link can serve the whole club.</p>
            ) : (
              <ul class="panel listing admin-wrapping" aria-label="Invites">
                {invites.map((invite) => (
                  <InviteRow key={invite.id} invite={invite} onShow={setShown} onRevoke={setRevoking} />
                ))}
              </ul>
            )}
            <Pager total={total} />
          </>
        )}
      </Loaded>

      {shown && (
        <Dialog title={titleOf(shown)} onClose={() => setShown(undefined)}>
          <p>
            {shown.max_uses === 1 ? "One person" : `Up to ${shown.max_uses} people`} can register with this link, until{" "}
            {formatInstant(shown.expires_at)}.{shown.max_uses === 1 && " Copy it now: it cannot be shown again."}
          </p>
          <LinkToSend path={`/register?invite=${shown.code}`} />
        </Dialog>
      )}
      {revoking && (
        <Dialog title={`Revoke: ${titleOf(revoking)}`} onClose={() => setRevoking(undefined)}>
          <Form
            submit="Revoke the link"
            tone="danger"
            onSubmit={() => revoke(revoking)}
            cancel={{ label: "Keep it", onClick: () => setRevoking(undefined) }}
          >
            <p>The link stops working for good. Those who have joined with it stay.</p>
          </Form>
        </Dialog>
      )}
    </section>
  );
}

function InviteRow(props: { invite: Invite; onShow(invite: Invite): void; onRevoke(invite: Invite): void }) {
  const { invite, onShow, onRevoke } = props;
  const { id, code, status, uses, max_uses, expires_at } = invite;
  const joined = `${uses} of ${max_uses} joined`;
  return (
    <li>
      <div>
        <p class="admin-title">
          {titleOf(invite)}
          {status !== "open" && <span class="badge">{endings[status]}</span>}
        </p>
        <p class="soft small">
          {uses > 0 ? <a href={`/admin/players?invite=${id}`}>{joined}</a> : joined}
          {status === "open" && ` · works until ${formatInstant(expires_at)}`}
        </p>
      </div>
      {status === "open" && code && (
        <button type="button" class="button compact" onClick={() => onShow(invite)}>
          Show link
        </button>
      )}
      {status === "open" && (
        <button type="button" class="button compact danger" onClick={() => onRevoke(invite)}>
          Revoke
        </button>
      )}
    </li>
  );
}
