// The two small pictures of the pacers: a medal, and the robot that marks a rival as a computer.

import type { Medal } from "../api/resources";
import { Icon } from "../ui/Icon";
import "./pacers.css";

/** The best first. */
export const medals: Medal[] = ["gold", "silver", "bronze"];

export const medalNames: Record<Medal, string> = { gold: "Gold", silver: "Silver", bronze: "Bronze" };

/** A disc with the medal's initial, so that it is not told by colour alone. */
export function MedalDisc({ medal }: { medal: Medal }) {
  return (
    <span class="medal-disc" data-medal={medal} role="img" aria-label={`${medalNames[medal]} medal`}>
      {medalNames[medal][0]}
    </span>
  );
}

/** A medal with what it is for, wherever a place stands near it and it could be taken for that. */
export function PacerBeaten({ medal }: { medal: Medal }) {
  return (
    <span class="pacer-beaten">
      <MedalDisc medal={medal} /> You beat the {medalNames[medal]} pacer
    </span>
  );
}

export function Robot({ medal }: { medal: Medal }) {
  return (
    <span class="robot" data-medal={medal} role="img" aria-label="Computer" title="A computer rival">
      <Icon path="M5 9h14v11H5zM12 9V5M11 4h2M9.5 13.5v2M14.5 13.5v2" />
    </span>
  );
}
