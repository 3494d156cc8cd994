import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import { expectClose } from "../math/testing/close";
import { COURSE, csvOf, DATA, LONDON, plane, SEATTLE, wild } from "../problem/testing/datasets";
import { fit } from "./fit";
import reference from "./fixtures/reference.json";
import { serve } from "./serve";

const folder = mkdtempSync(join(tmpdir(), "downhill-"));
afterAll(() => rmSync(folder, { recursive: true }));

/** Every value in `expected` is in `actual`, numbers to a relative `tolerance`. */
function expectWithin(actual: unknown, expected: unknown, tolerance: number): void {
  if (typeof expected === "number") expectClose(Number(actual), expected, tolerance);
  else if (typeof expected !== "object" || expected === null) expect(actual).toBe(expected);
  else
    for (const [key, value] of Object.entries(expected)) expectWithin(Object(actual)[key], value, tolerance);
}

describe("figures computed with PyTorch and NumPy", () => {
  for (const { name, settings, tolerance, expect: expected } of reference) {
    const paths = name.startsWith("london") ? [LONDON] : name.startsWith("seattle") ? [SEATTLE] : COURSE;
    test.skipIf(paths === COURSE && !DATA)(name, async () => {
      expectWithin(await fit(paths, JSON.stringify(settings)), expected, tolerance);
    });
  }
});

test("with no settings, London is the first screen", async () => {
  const run = (name: string, rate: number) => ({
    name,
    status: "finished",
    stages: [{ rate, epochs: 1000 }],
  });
  expect(await fit([LONDON], "{}")).toMatchObject({
    rows: { train: 5139, validation: 1285 },
    features: 81,
    runs: [run("Batch GD", 0.02), run("Adagrad", 1)],
  });
});

describe.skipIf(!DATA)("with no settings, a real-world file trains", () => {
  const names = DATA ? readdirSync(wild("")).filter((name) => !/SOURCES|-test\.csv/.test(name)) : [];
  test.each(names)("%s", async (name) => {
    const inside = name.includes(".") ? null : readdirSync(wild(name));
    const { rows, runs } = await fit(inside?.map((each) => wild(`${name}/${each}`)) ?? [wild(name)], "{}");
    if (inside) expect(rows.test).toBeGreaterThan(0);
    expect(runs.map(({ status }) => status)).toEqual(["finished", "finished"]);
    for (const { diagnosis } of runs) expect(diagnosis).not.toMatch(/Diverg|NaN|undefined|Infinity/);
  });
});

test.each([
  ["{", /not valid JSON/],
  ['{"problem":{"lag":3}}', /problem\.lag: there is no such setting/],
  ['{"problem":{"target":"ozone"}}', /no column “ozone”/],
  ['{"runs":[{"stages":[{"rate":-1}]}]}', /runs\.0\.stages\.0\.rate/],
])("the settings %s are refused", async (settings, message) => {
  await expect(fit([SEATTLE], settings)).rejects.toThrow(message);
});

test("a number that could be a decimal or thousands is asked about, not guessed", async () => {
  const path = join(folder, "doubtful.csv");
  writeFileSync(path, "x;y\n0,5;3\n1,5;1,250\n2,5;12\n3,5;7\n");
  await expect(fit([path], "{}")).rejects.toThrow(/“1,250” in column “y” could have a decimal mark/);
  expect(await fit([path], '{"read":{"decimal":","}}')).toMatchObject({ rows: { train: 4 } });
});

describe("beyond the straight line", () => {
  const { a, b, y } = plane(100);
  const path = join(folder, "answers.csv");
  writeFileSync(path, csvOf({ a, b, y: y.map((value) => Number(value > 5)) }));
  const fitted = (settings: object, into?: string) =>
    fit([path], JSON.stringify({ problem: { target: "y" }, ...settings }), into);
  const bySet = { train: expect.any(Number), validation: expect.any(Number) };

  test("0s and 1s are classified, unless a regression loss is named", async () => {
    const { optimum, naive } = await fitted({}, join(folder, "classified"));
    expect(optimum).toMatchObject({ logLoss: bySet, accuracy: bySet });
    expect([optimum.rmse, naive]).toEqual([undefined, { accuracy: bySet }]);
    expect(readFileSync(join(folder, "classified", "runs.csv"), "utf8")).toMatch(
      /,loss,train log loss,train accuracy,/,
    );
    expect(await fitted({ objective: { loss: "squared" } })).toMatchObject({ optimum: { rmse: bySet } });
  });

  test("a network claims no optimum and no limit, and by default trains in mini-batches", async () => {
    expect(await fitted({ model: { kind: "network" } })).toMatchObject({
      optimum: null,
      stabilityLimit: null,
      linear: { logLoss: bySet },
      runs: ["Mini-batch GD", "Adam, batch 8"].map((name) => ({ name, status: "finished", accuracy: bySet })),
    });
  });

  test("separable classes have no optimum, and a note says why", async () => {
    const { optimum, notes } = await fitted({ problem: { target: "y", degree: 12 }, runs: [] });
    expect([optimum, notes.join()]).toEqual([null, expect.stringMatching(/can be separated.*L2/)]);
  });

  test("a degree too high to solve says so", async () => {
    const problem = { target: "temp_max", features: ["wind"], forecast: null, degree: 12 };
    const { optimum, notes } = await fit([SEATTLE], JSON.stringify({ problem, runs: [] }));
    expect([optimum.conditioning, notes.join()]).toEqual([
      "ill-conditioned",
      expect.stringMatching(/cannot be trusted/),
    ]);
  });
});

describe("--export", () => {
  test("writes what exists, and says why the rest does not", async () => {
    const into = join(folder, "new", "folder");
    const result = await fit([SEATTLE], '{"runs":[{"stages":[{"rate":50}]}]}', into);
    expect(readdirSync(into).sort()).toEqual([
      "data.csv",
      "losses.csv",
      "predictions.csv",
      "runs.csv",
      "train.py",
    ]);
    expect(result).toMatchObject({ exports: { skipped: { model: expect.stringMatching(/diverged/) } } });
  });

  test("never overwrites the file that it read", async () => {
    const [path, text] = [join(folder, "data.csv"), csvOf(plane())];
    writeFileSync(path, text);
    await expect(fit([path], "{}", folder)).rejects.toThrow(/overwrite your data\.csv/);
    expect(readFileSync(path, "utf8")).toBe(text);
  });
});

describe("the command", () => {
  const downhill = (...words: string[]) =>
    promisify(execFile)(process.execPath, ["--import", "tsx", "src/cli/main.ts", ...words]);

  test("prints one JSON object", async () => {
    const { stdout } = await downhill("fit", SEATTLE, "--settings", '{"runs":[]}');
    expect(JSON.parse(stdout)).toMatchObject({ rows: { train: 1168, validation: 293 }, runs: [] });
  });

  test("answers bad input with one line and a failing status", async () => {
    const stderr = "downhill: There is no file at absent.csv.\n";
    await expect(downhill("fit", "absent.csv")).rejects.toMatchObject({ code: 1, stdout: "", stderr });
  });
});

test("serve needs a built app, offers it on loopback, and names a port in use", async () => {
  await expect(serve(folder, 0)).rejects.toThrow(/not built/);
  writeFileSync(join(folder, "index.html"), "<p>Downhill</p>");
  const address = new URL(await serve(folder, 0));
  expect([address.hostname, await (await fetch(address)).text()]).toEqual(["127.0.0.1", "<p>Downhill</p>"]);
  await expect(serve(folder, Number(address.port))).rejects.toThrow(/in use/);
});
