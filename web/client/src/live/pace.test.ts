import assert from "node:assert/strict";
import { test } from "node:test";
import { backoff, Pacer } from "./pace";

test("a burst is passed on in order, and under 30 a second once its first part has gone", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const delivered = [];
  const pacer = new Pacer((item) => delivered.push(item));
  const items = [...Array(100).keys()];
  for (const item of items) pacer.push(item);
  for (const expected of [25, 50, 75, 100]) {
    assert.deepEqual(delivered, items.slice(0, expected));
    for (let ms = 0; ms < 1000; ms++) t.mock.timers.tick(1);
  }
});

test("the wait before a retry grows to a limit, and differs from client to client", () => {
  const waits = (failures) => Array.from({ length: 50 }, () => backoff(failures));
  assert.ok(Math.max(...waits(0)) <= 500);
  assert.ok(waits(2000).every((ms) => ms >= 2500 && ms <= 10_000));
  assert.ok(new Set(waits(1)).size > 1);
});
