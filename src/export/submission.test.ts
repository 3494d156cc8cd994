import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { expectClose } from "../math/testing/close";
import { finish } from "../math/work";
import { hour, noise, range, readNamed } from "../problem/testing/datasets";
import { predict } from "../training/predict";
import { at, taskOf, trained } from "../training/testing/tasks";
import { exportFiles, kindsFor } from "./files";
import { PYTHON, printedBy, wholeText } from "./testing/python";

const linesOf = (kind, source) =>
  wholeText(finish(exportFiles(kind, source))[0])
    .trim()
    .split("\n");

function rowsFrom(from, count, seed) {
  const [a, b, c] = [0, 1, 2].map((k) => noise(count, seed + k));
  return {
    time: range(count).map((k) => hour(from + k)),
    a: a.map((value, k) => (k % 9 === 4 ? "" : 50 + 10 * value)),
    wind: b.map((value) => 180 + 180 * value),
    kind: c.map((value, k) => (k % 11 === 6 ? "" : value > 0.6 ? `rare${seed}` : value > 0 ? "p" : "q")),
    y: a.map((value, k) => 3 * value + b[k] * c[k]),
  };
}

describe("a submission", () => {
  const x = [1, 2, 3, 4, 5, 6, 7, 8].map((k) => k + 0.5 * (k % 3));
  const unanswered = { Id: [21, 22], x: [-20, 30] };
  const sourceOf = async (answers, more = {}) => {
    const dataset = await readNamed({
      train: { Id: range(8), x, Result: answers },
      test: unanswered,
      ...more,
    });
    return {
      dataset,
      task: taskOf(dataset, { holdout: 0, features: ["x"], positive: answers.includes(-1) ? 1 : undefined }),
      runs: [],
    };
  };

  test("has the file's id and the target's name, or else the sample's header", async () => {
    const doubled = x.map((value) => 2 * value);
    const [header, ...rows] = linesOf("submission", await sourceOf(doubled));
    expect(header).toBe("Id,Result");
    expectClose(
      rows.flatMap((row) => row.split(",").map(Number)),
      [21, -40, 22, 60],
    );
    const sample_submission = { Id: [21, 22], Expected: [0, 0] };
    expect(linesOf("submission", await sourceOf(doubled, { sample_submission }))[0]).toBe("Id,Expected");
  });

  test.each([
    ["fail", "pass"],
    [-1, 1],
  ])("holds the file's own labels, %s and %s, or probabilities", async (no, yes) => {
    const source = await sourceOf([no, no, yes, no, no, yes, yes, yes]);
    expect(linesOf("submission", source)).toEqual(["Id,Result", `21,${no}`, `22,${yes}`]);
    const [low, high] = linesOf("probabilities", source)
      .slice(1)
      .map((row) => Number(row.split(",")[1]));
    expect([low > 0 && low < 0.01, high > 0.99 && high < 1]).toEqual([true, true]);
    expect(kindsFor(source)).toContain("probabilities");
  });
});

describe.skipIf(!PYTHON)("the manual's few lines of NumPy apply model.json", () => {
  const manual = readFileSync(new URL("../../docs/predicting.md", import.meta.url), "utf8");
  const program = `${manual.split("```")[1].replace("python", "")}
import json, sys
model, rows, first = json.load(sys.stdin)
print(json.dumps([predict(model, rows, t) for t in range(first, len(rows))]))`;
  const [train, unseen] = [rowsFrom(0, 120, 1), rowsFrom(120, 30, 5)];
  const rows = [train, unseen].flatMap((columns) =>
    columns.y.map((_, k) =>
      Object.fromEntries(
        Object.entries(columns).map(([name, cells]) => [name, cells[k] === "" ? null : cells[k]]),
      ),
    ),
  );
  const derived = [
    { kind: "angle", column: "wind" },
    { kind: "square", column: "a" },
  ];

  test.each([
    ["a table with fills, levels and products", { degree: 3, derived }, undefined],
    ["a forecast", { forecast: { lags: 3, horizon: 2 }, features: ["a", "kind", "y"], degree: 2 }, undefined],
    ["yes or no, without an intercept", { positive: { above: 0 }, intercept: false }, undefined],
    ["a network", {}, { kind: "network", hidden: [5, 3], activation: "relu" }],
    [
      "a network for yes or no",
      { positive: { above: 0 } },
      { kind: "network", hidden: [4], activation: "tanh" },
    ],
  ])("for %s", async (_, problem, model) => {
    const dataset = await readNamed({ train, test: unseen });
    const given = {
      target: "y",
      features: ["a", "wind", "kind"],
      forecast: null,
      missing: "fill",
      ...problem,
    };
    const task = taskOf(dataset, given, {}, model);
    const trace = trained(task, at(0.05, 30, { optimizer: "adam", init: "random" }));
    const json = linesOf("model", { dataset, task, runs: [{ name: "Adam", trace }] }).join("");
    const printed = printedBy(program, `[${json}, ${JSON.stringify(rows)}, 120]`);
    expectClose(JSON.parse(printed), [
      ...predict(task, task.problem.sets.test.x, trace.weightsOf(trace.latest)),
    ]);
  });
});
