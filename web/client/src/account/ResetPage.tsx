import { request } from "../api/request";
import type { Grant } from "../api/resources";
import { Page } from "../shell/Page";
import { Form } from "../ui/Form";
import { NewPassword } from "./NewPassword";
import { useArrival } from "./next";

export function ResetPage() {
  const arrive = useArrival();
  // The code rides in the fragment, which browsers never send, so it stays out of every proxy's log.
  const reset = location.hash.slice(1);
  return (
    <Page title="Reset your password" width="narrow">
      <h1>Choose a new password</h1>
      {reset ? (
        <div class="panel">
          <Form
            submit="Set password"
            onSubmit={({ password }) => request<Grant>("POST", "/auth/reset", { reset, password }).then(arrive)}
          >
            <NewPassword label="New password" />
          </Form>
        </div>
      ) : (
        <p class="notice">This link is incomplete. Open the whole link that you were sent, or ask for a new one.</p>
      )}
    </Page>
  );
}
