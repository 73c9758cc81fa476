import { del, post } from "../../api/http";
import type { VoidedDays } from "../../api/resources";
import { useLiveResource } from "../../live/useLiveResource";
import { Alert } from "../../ui/Alert";
import { addDays, formatDate } from "../../ui/days";
import { Field, Form } from "../../ui/Form";
import { Loaded } from "../../ui/Loaded";
import { useTask } from "../../ui/useTask";
import { DayField } from "./DayField";

export function VoidedDaysPanel({ today }: { today: string }) {
  const list = useLiveResource<VoidedDays>("/admin/voided-days");
  const { error, run } = useTask();
  return (
    <section class="panel stack" aria-label="Voided days">
      <h3>Voided days</h3>
      <p class="soft small">
        If the server was down, void that day. It then breaks nobody’s streak, and its wins are left out of the
        standings. Its boards stay, and you can undo this at any time.
      </p>
      <Form
        submit="Void the day"
        tone="plain"
        onSubmit={({ day, reason }) => post(`/admin/voided-days/${day}`, { reason }).then(list.reload)}
      >
        <div class="admin-fields club-pair">
          <DayField label="Day" name="day" initial={addDays(today, -1)} min={addDays(today, -366)} max={today} />
          <Field label="Reason, for the players (optional)" name="reason" autocomplete="off" optional />
        </div>
      </Form>
      <Alert message={error} />
      <Loaded resource={list} label="Fetching the voided days">
        {({ voided }) =>
          voided.length > 0 && (
            <ul class="listing club-voided" aria-live="polite">
              {[...voided].reverse().map(({ day, reason }) => (
                <li key={day}>
                  <p>
                    <b>{formatDate(day)}</b> <bdi class="soft small">{reason}</bdi>
                  </p>
                  <button
                    type="button"
                    class="button compact"
                    aria-label={`Undo voiding ${formatDate(day)}`}
                    onClick={() => run(() => del(`/admin/voided-days/${day}`).then(list.reload))}
                  >
                    Undo
                  </button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </section>
  );
}
