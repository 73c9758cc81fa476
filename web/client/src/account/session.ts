// Who is signed in. The token lives only in memory; the HttpOnly refresh cookie brings it back after a reload.

import { batch, computed, signal } from "@preact/signals";
import { ApiError, request } from "../api/request";
import type { Grant } from "../api/resources";

interface Account {
  name: string;
  guest: boolean;
}

/** Changes when the player does, and not when their token is merely renewed. */
export const account = signal<Account | null>(null);
/** The account, unless it is a guest's. */
export const member = computed(() => (account.value?.guest ? null : account.value));
export const token = signal<string | null>(null);

const RETRY_MS = 10_000;
const otherTabs = new BroadcastChannel("sesame-account");

let renewAt = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
let renewing: Promise<string | null> | undefined;
let becomingGuest: Promise<string> | undefined;
/** Counts sign-ins and sign-outs, so that a renewal begun before one cannot overwrite it. */
let generation = 0;

otherTabs.onmessage = renewQuietly;

/** Takes the outcome of logging in, registering or logging out, and tells the other tabs. */
export function switchTo(grant: Grant | null): void {
  generation++;
  adopt(grant);
  otherTabs.postMessage("changed");
}

/** Trades the cookie for a new token; null if nobody is signed in. Rejects if the server cannot say. */
export function renew(): Promise<string | null> {
  renewing ??= refresh().finally(() => {
    renewing = undefined;
  });
  return renewing;
}

/** A token that is good now, or null for a visitor. Timers stop while a phone sleeps, so this asks the clock. */
export async function currentToken(): Promise<string | null> {
  return token.value && Date.now() >= renewAt ? renew() : token.value;
}

/** A token that is good now, making a guest of a visitor. */
export async function ensureToken(): Promise<string> {
  const current = await currentToken();
  if (current) return current;
  becomingGuest ??= request<Grant>("POST", "/auth/guest")
    .then((grant) => {
      switchTo(grant);
      return grant.token;
    })
    .finally(() => {
      becomingGuest = undefined;
    });
  return becomingGuest;
}

async function refresh(): Promise<string | null> {
  const began = generation;
  const grant = await request<Grant>("POST", "/auth/refresh").catch((error) => {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  });
  if (began === generation) adopt(grant);
  return token.value;
}

function renewQuietly(): void {
  renew().catch(() => renewIn(RETRY_MS));
}

function renewIn(ms: number): void {
  clearTimeout(timer);
  timer = setTimeout(renewQuietly, ms);
}

function adopt(grant: Grant | null): void {
  clearTimeout(timer);
  if (grant) {
    const goodFor = grant.expires_in * 1000 * 0.8;
    renewAt = Date.now() + goodFor;
    renewIn(goodFor);
  }
  batch(() => {
    token.value = grant?.token ?? null;
    if (grant?.name !== account.value?.name || grant?.guest !== account.value?.guest) {
      account.value = grant && { name: grant.name, guest: grant.guest };
    }
  });
}
