import { expect, test } from "vitest";
import { expectClose } from "../math/testing/close";
import { finish } from "../math/work";
import { plane, tableOf } from "../problem/testing/datasets";
import { TaskDescent } from "./task-descent";
import { at, taskOf, trained, untrained } from "./testing/tasks";
import { stopsOf, withinEpochs } from "./updates";

const task = taskOf(await tableOf(plane(500)), { target: "y" });
const { count } = task.rows;

test.each([{ batch: 1 }, { batch: 32 }, { batch: 1, optimizer: "adam" }] as const)(
  "every early update is kept, with the whole loss there: %o",
  (how) => {
    const trace = trained(task, at(0.01, 5, how));
    const stops = stopsOf(trace, finish(withinEpochs(trace))).slice(0, 13);
    const byHand = new TaskDescent(task, trace.run);
    for (const [k, stop] of stops.entries()) {
      expect(stop.epoch).toBe(k / Math.ceil(count / how.batch));
      expectClose(stop.state.subarray(0, task.model.size), byHand.weights(), 1e-12);
      expectClose(stop.loss, task.rows.evaluate(byHand.weights()), 1e-9);
      byHand.step();
    }
  },
);

test("stopping in mid-epoch changes no digit, and a replay finds the same place", () => {
  const trace = trained(task, at(0.01, 3, { batch: 1 }));
  const stop = finish(withinEpochs(trace)).findLast(({ epoch }) => epoch < 2.5);
  const replay = finish(trace.replayTo(stop.epoch));
  expect([replay.reached, [...replay.weights()]]).toEqual([stop.epoch, [...stop.state]]);
  finish(replay.until(3));
  expect(replay.loss).toBe(trace.losses[3]);
});

test("a run shows no update that it has not made, and a full batch has none within an epoch", () => {
  const paused = untrained(task, at(0.01, 5, { batch: 1 }));
  finish(paused.train(1));
  expect(stopsOf(paused, finish(withinEpochs(paused))).at(-1)?.epoch).toBe(1);
  expect(finish(withinEpochs(trained(task, at(0.01, 5))))).toEqual([]);
});
