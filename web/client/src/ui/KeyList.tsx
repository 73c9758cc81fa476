import { Fragment } from "preact";

interface Props {
  /** Each row's keys, separated by spaces, and what they do. */
  keys: [keys: string, does: string][];
  /** It lies in something that scrolls, which the keyboard must be able to reach. */
  focusable?: boolean;
}

export function KeyList({ keys, focusable }: Props) {
  return (
    <dl class="key-list" tabIndex={focusable ? 0 : undefined}>
      {keys.map(([row, does]) => (
        <Fragment key={row}>
          <dt>
            {row.split(" ").map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{does}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
