import { Route, Router } from "preact-iso/router";
import { playRoutes } from "../play/routes";
import { NotFound } from "./NotFound";

export function Routes() {
  return <Router>{[...playRoutes, <Route key="none" default component={NotFound} />]}</Router>;
}
