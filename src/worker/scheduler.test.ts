import { expect, test } from "vitest";
import { InputError } from "../data/input-error";
import { type Priority, Scheduler } from "./scheduler";

/** A scheduler on a clock that only its jobs move, by a millisecond a step. */
function setUp() {
  let time = 0;
  const scheduler = new Scheduler(() => time);
  const order = (
    channel: string,
    ticket: number,
    steps: number,
    priority: Priority = "normal",
    follows?: string,
  ) =>
    scheduler.order(channel, {
      ticket,
      priority,
      follows,
      *start(preview) {
        let done = 0;
        preview(() => done);
        for (; done < steps; done++, time++) yield done / steps;
        return "whole";
      },
    });
  const drain = () => {
    const replies = [];
    while (!scheduler.isIdle) replies.push(...scheduler.slice());
    return replies;
  };
  return { scheduler, order, drain, now: () => time, tick: () => time++ };
}

test("a short job is reported once, whole", () => {
  const { order, drain } = setUp();
  order("a", 1, 20);
  expect(drain()).toEqual([{ channel: "a", ticket: 1, done: true, progress: 1, value: "whole" }]);
});

test("a long job is previewed as it goes, in slices that let messages in", () => {
  const { scheduler, order, drain, now } = setUp();
  order("a", 1, 500);
  const first = scheduler.slice();
  expect(now()).toBe(8);
  const values = [...first, ...drain()].map(({ value }) => value);
  expect(values.slice(0, 3)).toEqual([8, 68, 128]);
  expect(values.at(-1)).toBe("whole");
});

test("a job that might soon be whole is given longer before its first preview", () => {
  const { order, drain } = setUp();
  order("a", 1, 80);
  expect(drain().map(({ value }) => value)).toEqual([30, "whole"]);
});

test("of the orders that arrive during a job, only the newest is done", () => {
  const { scheduler, order, drain } = setUp();
  order("a", 1, 20);
  scheduler.slice();
  for (const ticket of [2, 3, 4]) order("a", ticket, 20);
  expect(drain().map(({ ticket }) => ticket)).toEqual([1, 4]);
});

test("a job far too slow to finish between orders shows what it has, and gives way", () => {
  const { scheduler, order } = setUp();
  const replies = [];
  for (let ticket = 0; ticket < 25; ticket++) {
    order("a", ticket, 1000);
    replies.push(...scheduler.slice());
  }
  expect(replies.map(({ ticket }) => ticket)).toEqual([...Array(25).keys()]);
  expect(Math.min(...replies.map(({ value }) => Number(value)))).toBeGreaterThanOrEqual(8);
});

test("a follower takes up only the orders that its leader does", () => {
  const { scheduler, order, drain } = setUp();
  const replies = [];
  for (let ticket = 0; ticket < 10; ticket++) {
    order("curve", ticket, 20);
    order("snapshot", ticket, 1, "normal", "curve");
    replies.push(...scheduler.slice());
  }
  replies.push(...drain());
  const ticketsOf = (name: string) =>
    replies.filter(({ channel }) => channel === name).map(({ ticket }) => ticket);
  expect(ticketsOf("snapshot")).toEqual(ticketsOf("curve"));
  expect([ticketsOf("curve").length < 10, ticketsOf("curve").at(-1)]).toEqual([true, 9]);
});

test("a follower goes on without a leader that is cancelled, and not if it is cancelled itself", () => {
  const { scheduler, order, drain } = setUp();
  for (const ticket of [1, 2]) order("curve", ticket, 20);
  for (const channel of ["snapshot", "path"]) order(channel, 2, 1, "normal", "curve");
  for (const channel of ["path", "curve"]) scheduler.cancel(channel);
  expect(drain().map(({ channel }) => channel)).toEqual(["snapshot"]);
});

test("a new job overtakes one that has run for long, and one with a handicap", () => {
  const { scheduler, order } = setUp();
  order("long", 1, 1000);
  for (let slice = 0; slice < 10; slice++) scheduler.slice();
  order("background", 2, 5, "background");
  order("drag", 3, 5);
  expect(scheduler.slice().map(({ channel }) => channel)).toEqual(["drag"]);
});

test("advice on the old task takes no time from setting up the new one, and goes on afterwards", () => {
  const { scheduler, order, drain, now } = setUp();
  order("verdict", 1, 1000, "background");
  scheduler.slice();
  const start = now();
  order("outline", 2, 500, "set-up");
  while (!scheduler.slice().some(({ channel, done }) => channel === "outline" && done));
  expect(now() - start).toBeLessThan(510);
  expect(drain().at(-1)).toMatchObject({ channel: "verdict", value: "whole" });
});

test("a cancelled job says nothing, and a failed one says why without stopping the rest", () => {
  const { scheduler, order, drain } = setUp();
  order("gone", 1, 5);
  scheduler.cancel("gone");
  scheduler.order("bad", {
    ticket: 2,
    priority: "normal",
    *start() {
      yield 0;
      throw new InputError("No such column.");
    },
  });
  order("good", 3, 5);
  expect(drain().map(({ channel, error }) => [channel, error?.message])).toEqual([
    ["bad", "No such column."],
    ["good", undefined],
  ]);
});

test("a job whose set-up outlasts the gap between orders is still seen through", () => {
  const { scheduler, tick } = setUp();
  const replies = [];
  for (let ticket = 0; ticket < 12; ticket++) {
    scheduler.order("a", {
      ticket,
      priority: "normal",
      *start() {
        for (let step = 0; step < 80; step++, tick()) yield 0;
        return "whole";
      },
    });
    replies.push(...scheduler.slice());
  }
  expect(replies).toMatchObject([{ ticket: 0, value: "whole" }]);
});
