import { expect, test } from "vitest";
import { LeastSquares } from "../../math/least-squares";
import { rowOf } from "../../math/matrix";
import { momentsOf } from "../../math/moments";
import { expectClose } from "../../math/testing/close";
import { dot, rootMeanSquare } from "../../math/vector";
import { finish } from "../../math/work";
import { DATA, noise, range, readPaths, tableOf, wild } from "../../problem/testing/datasets";
import { chooseL2 } from "../models/linear/leave-one-out";
import { scoresOf } from "../predict";
import { taskOf, trained } from "../testing/tasks";
import { diagnose } from "./diagnose";

const columns = Object.fromEntries(range(30).map((j) => [`x${j}`, noise(80, j + 1)]));
const crowded = await tableOf({ ...columns, y: noise(80, 99).map((error, k) => 7 + columns.x0[k] + error) });
const problem = { target: "y", features: Object.keys(columns), holdout: 0.5 };

test.each([true, false])(
  "the cross-validated RMSE equals refitting without each example (intercept: %s)",
  (intercept) => {
    const task = taskOf(crowded, { ...problem, intercept }, { reduction: "sum" });
    const { l2, rmse } = finish(chooseL2(task.problem, task.curvature));
    const { x, y } = task.problem.sets.train;
    const errors = y.map((actual, row) => {
      const rest = {
        ...x,
        height: x.height - 1,
        data: x.data.filter((_, at) => Math.floor(at / x.width) !== row),
      };
      const answers = y.filter((_, k) => k !== row);
      const solver = new LeastSquares(rest, finish(momentsOf(rest, answers)), intercept, l2 / rest.height);
      return dot(rowOf(x, row), finish(solver.solve(answers))) - actual;
    });
    expectClose(rmse, rootMeanSquare(errors), 1e-8);
  },
);

function expectL2ToCure(dataset, given, expected = "overfitting") {
  const before = taskOf(dataset, given);
  const { run } = trained(before);
  const { verdict, remedy } = finish(diagnose(trained(before)));
  expect([verdict, remedy.label]).toEqual([expected, expect.stringMatching(/^Use L2/)]);
  const after = trained(taskOf(dataset, given, remedy.objective), run);
  expect(after.status).toBe("finished");
  expect(scoresOf(after.task, after.weightsOf(after.latest)).validation.rmse).toBeLessThan(
    0.95 * scoresOf(before, before.reference.weights).validation.rmse,
  );
}

test("where many columns overfit, the remedy is an L2 that helps", () => expectL2ToCure(crowded, problem));

test.skipIf(!DATA)(
  "so it is on House Prices, where one house also dominates the validation error",
  async () => expectL2ToCure(await readPaths(wild("house-prices/train.csv")), {}, "outlier"),
);
