import { readFileSync } from "node:fs";
import { describe, test } from "vitest";
import { expectClose } from "../math/testing/close";
import { finish } from "../math/work";
import { hour, noise, range, readNamed } from "../problem/testing/datasets";
import { predict } from "../training/predict";
import { at, taskOf, trained } from "../training/testing/tasks";
import { exportFiles } from "./files";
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
    count: range(count).map((k) => [9, 8, 50, 7, 0, 9, 6, 6, 6, 8, 7, 7, 0, 3][k % 14]),
    wind: b.map((value) => 180 + 180 * value),
    kind: c.map((value, k) => (k % 11 === 6 ? "" : value > 0.6 ? `rare${seed}` : value > 0 ? "p" : "q")),
    grade: a.map((value, k) => ["low", "mid", "top"][Math.floor(0.75 * (value + b[k] + 2))]),
    y: a.map((value, k) => 3 * value + b[k] * c[k]),
  };
}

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
    ["a cleaned table", { treatAsMissing: [{ column: "a", below: 44, above: 57 }], log: ["a"] }, undefined],
    [
      "a cleaned forecast",
      {
        forecast: { lags: 2 },
        features: ["count"],
        treatAsMissing: [{ column: "count", stuck: 3, spike: 20, dropout: 5 }],
      },
      undefined,
    ],
    ["yes or no, without an intercept", { positive: { above: 0 }, intercept: false }, undefined],
    ["logarithms", { target: "wind", features: ["a", "kind"], log: ["wind", "a"], degree: 2 }, undefined],
    ["which one", { target: "grade", degree: 2 }, undefined],
    ["which one, without an intercept", { target: "grade", intercept: false }, undefined],
    ["a network for which one", { target: "grade" }, { kind: "network", hidden: [4], activation: "relu" }],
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
    expectClose(JSON.parse(printed).flat(), [
      ...predict(task, task.problem.sets.test.x, trace.weightsOf(trace.latest)),
    ]);
  });
});
