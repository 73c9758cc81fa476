import { Dialog } from "../ui/Dialog";
import { SettingsForm } from "./SettingsForm";

export function SettingsDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Settings" onClose={onClose}>
      <SettingsForm />
    </Dialog>
  );
}
