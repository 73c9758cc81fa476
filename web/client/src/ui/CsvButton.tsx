import { download } from "../api/download";
import { TaskButton } from "./TaskButton";

/** Saves a board for a spreadsheet. `name` is the file's, without its ending. */
export function CsvButton({ path, name, label }: { path: string; name: string; label?: string }) {
  return (
    <div class="row">
      <TaskButton class="link" label={label} task={() => download(path, `${name}.csv`)}>
        Download CSV
      </TaskButton>
    </div>
  );
}
