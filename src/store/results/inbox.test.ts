import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Inbox } from "./inbox";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp() {
  const published: number[][] = [];
  const inbox = new Inbox(
    (replies) => published.push(replies.map(({ ticket }) => ticket)),
    (callback) => setTimeout(callback, 16),
  );
  const reply = (ticket: number, progress = 1) =>
    inbox.add({ channel: `${ticket}`, ticket, done: progress === 1, progress });
  return { inbox, reply, published };
}

test("the replies of one frame are published together", () => {
  const { reply, published } = setUp();
  for (const tickets of [[1, 2], [3]]) {
    for (const ticket of tickets) reply(ticket);
    vi.advanceTimersByTime(20);
  }
  expect(published).toEqual([[1, 2], [3]]);
});

test("awaited replies wait for each other, but not for a run that has far to go", () => {
  const { inbox, reply, published } = setUp();
  inbox.waitFor([1, 2, 3]);
  for (const [ticket, progress] of [
    [1, 1],
    [2, 0.7],
    [3, 0.01],
    [2, 1],
  ]) {
    reply(ticket, progress);
    vi.advanceTimersByTime(20);
  }
  expect(published).toEqual([[1, 2, 3, 2]]);
});

test("a reply is not held for long, however many changes follow it", () => {
  const { inbox, reply, published } = setUp();
  inbox.waitFor([1, 2]);
  reply(1);
  for (let ticket = 3; ticket < 8; ticket++) {
    vi.advanceTimersByTime(50);
    inbox.waitFor([ticket]);
  }
  expect(published).toEqual([[1]]);
});
