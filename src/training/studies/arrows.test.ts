import { expect, test } from "vitest";
import { expectClose } from "../../math/testing/close";
import { difference, dot } from "../../math/vector";
import { finish } from "../../math/work";
import { plane, tableOf } from "../../problem/testing/datasets";
import { OPTIMIZER_NAMES } from "../optimizers";
import { at, taskOf, trained } from "../testing/tasks";
import { arrowsAt } from "./arrows";

const task = taskOf(await tableOf(plane(120)), { target: "y" });

test.each(OPTIMIZER_NAMES)(
  "%s: the step is the one taken, and downhill is against the gradient",
  (optimizer) => {
    const trace = trained(task, at(0.05, 9, { optimizer }));
    const { from, step, downhill, velocity } = finish(arrowsAt(trace, 3));
    expectClose(step, difference(trace.weightsOf(trace.marks[4]), trace.weightsOf(trace.marks[3])), 1e-12);
    const gradient = new Float64Array(from.length);
    task.rows.evaluate(from, gradient);
    expectClose(dot(downhill, gradient) / Math.hypot(...downhill) / Math.hypot(...gradient), -1, 1e-9);
    expect(velocity !== null).toBe(["momentum", "nesterov", "adam"].includes(optimizer));
    expect(finish(arrowsAt(trace, 9))).toBeNull();
  },
);

test("momentum's velocity is β times its last step", () => {
  const trace = trained(task, at(0.05, 9, { optimizer: "momentum" }));
  const last = finish(arrowsAt(trace, 2)).step;
  expectClose(
    finish(arrowsAt(trace, 3)).velocity,
    last.map((part) => 0.9 * part),
    1e-12,
  );
});
