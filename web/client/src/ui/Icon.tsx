const paths = {
  close: "M6 6l12 12M18 6L6 18",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  check: "M5 13l4 4L19 7",
};

export type IconName = keyof typeof paths;

/** A line drawing on a 24 by 24 grid: one of the shared set by `name`, or any `path`. */
export function Icon(props: { name: IconName } | { path: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={"name" in props ? paths[props.name] : props.path} />
    </svg>
  );
}
