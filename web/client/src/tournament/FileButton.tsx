import type { ComponentChildren } from "preact";
import { download } from "../api/download";
import type { TournamentSummary } from "../api/resources";
import { TaskButton } from "../ui/TaskButton";

interface Props {
  of: TournamentSummary;
  file: "results.csv" | "calendar.ics";
  /** For a screen reader, if the button has only an icon. */
  label?: string;
  children: ComponentChildren;
}

/** Saves one of a tournament's files under the tournament's name. */
export function FileButton({ of: { tournament, name }, file, label, children }: Props) {
  const save = () => download(`/tournaments/${tournament}/${file}`, name + file.slice(file.indexOf(".")));
  return (
    <TaskButton class={file === "results.csv" ? "link" : "compact"} task={save} label={label}>
      {children}
    </TaskButton>
  );
}
