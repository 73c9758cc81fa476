import { currentToken, renew } from "../account/session";
import { ApiError, request } from "./request";

export const get = <T>(path: string) => call<T>("GET", path);
export const post = <T = void>(path: string, body?: unknown) => call<T>("POST", path, body);
export const del = (path: string, body?: unknown) => call<void>("DELETE", path, body);

async function call<T>(method: string, path: string, body?: unknown): Promise<T> {
  const token = await currentToken();
  try {
    return await request<T>(method, path, body, token);
  } catch (error) {
    const stale = error instanceof ApiError && ["token_expired", "unauthorized"].includes(error.code);
    if (!token || !stale) throw error;
    return request<T>(method, path, body, await renew());
  }
}
