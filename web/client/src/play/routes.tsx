import type { JSX } from "preact";

export const playRoutes: JSX.Element[] = [];
