import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { expect, test, vi } from "vitest";
import type { Dataset } from "../data/dataset";
import { expectClose } from "../math/testing/close";
import { finish } from "../math/work";
import { predictOne } from "../problem/model";
import { plane, readTexts, tableOf, withTestWindows } from "../problem/testing/datasets";
import { arrivalOf } from "../training/arrival";
import { stabilityLimit } from "../training/task";
import { at, finalLoss, type GivenRun, taskOf, trained, untrained } from "../training/testing/tasks";
import { csvFile } from "./csv";
import { download } from "./download";
import { type ExportKind, exportFiles } from "./files";
import type { ExportSource } from "./source";
import { wholeText } from "./testing/python";

function sourceOf(dataset: Dataset, runs: Record<string, GivenRun>, target: string): ExportSource {
  const task = taskOf(dataset, { target });
  return {
    dataset,
    task,
    runs: Object.entries(runs).map(([name, run], id) => ({ id, name, trace: trained(task, run) })),
  };
}

const textOf = (kind: ExportKind, source: ExportSource): string =>
  wholeText(finish(exportFiles(kind, source))[0]);
const cellsOf = (kind: ExportKind, source: ExportSource): string[][] =>
  Papa.parse<string[]>(textOf(kind, source), { skipEmptyLines: true }).data;

const columns = plane();
const table = sourceOf(await tableOf(columns), { Good: at(0.1, 2000) }, "y");
const forecast = sourceOf(
  await readTexts(...withTestWindows()),
  { Good: at(0.1, 300), Wild: at(1e200, 50) },
  "load",
);

test("predictions name each example by its time or id, and the submission repeats the test set's", () => {
  const [header, ...rows] = cellsOf("predictions", forecast);
  expect(header).toEqual(["set", "time or id", "actual", "naive guess", "least squares", "Good", "Wild"]);
  expect(rows).toHaveLength(197 + 4);
  expect(rows[0].slice(0, 2)).toEqual(["train", "2020-01-01 03:00:00"]);
  expect(rows[197].slice(0, 4)).toEqual(["test", "id_0", "10", "13"]);
  expect(cellsOf("submission", { ...forecast, submission: { model: 0, refit: false } })).toEqual([
    ["id", "value"],
    ...rows.slice(197).map((row) => [row[1], row[5]]),
  ]);
});

test("the model, applied to the file's own numbers, gives the exported predictions", () => {
  const model = JSON.parse(textOf("model", table));
  for (const [, row, actual, , , predicted] of cellsOf("predictions", table).slice(1)) {
    const [a, b, c, y] = Object.values(columns).map((values) => values[Number(row) - 1]);
    expectClose([Number(actual), Number(predicted)], [y, predictOne(model, [a, b, c])]);
  }
});

test("loss histories have every epoch, and validation where it was measured", () => {
  const [header, ...rows] = cellsOf("losses", table);
  const { losses, marks } = table.runs[0].trace;
  expect(header).toEqual(["epoch", "Good training loss", "Good validation loss"]);
  expect(rows.map((row) => Number(row[1]))).toEqual([...losses]);
  expect(rows.filter((row) => row[2]).map((row) => [Number(row[0]), Number(row[2])])).toEqual(
    marks.map(({ epoch, validation }) => [epoch, validation]),
  );
});

test("the runs table ends with both references", () => {
  const [header, ...rows] = cellsOf("runs", forecast);
  expect(rows.map((row) => row.slice(0, 2).join())).toEqual([
    "Good,finished",
    "Wild,diverged",
    "Least squares,",
    "Naive guess,",
  ]);
  const figure = (row: number, title: string): number => Number(rows[row][header.indexOf(title)]);
  expectClose(
    [figure(0, "loss"), figure(0, "train RMSE") ** 2],
    [0, 0].fill(finalLoss(forecast.runs[0].trace)),
  );
  expect(figure(3, "test MAE")).toBe((3 + 4 + 0 + 3) / 4);
});

test("the runs table has each run's finish line", () => {
  const [header, good, ...rest] = cellsOf("runs", table);
  const { epoch, ratio } = finish(arrivalOf(table.runs[0].trace));
  expect(epoch).toBeGreaterThan(0);
  expect([header.slice(-2), good.slice(-2).map(Number)]).toEqual([
    ["finish line epoch", "last loss / best loss"],
    [epoch, ratio],
  ]);
  expect(rest.map((row) => row.length)).toEqual([header.length, header.length]);
});

test("a diverged run leaves blanks, and has no model or submission", () => {
  const source = { ...forecast, runs: forecast.runs.toReversed(), submission: { model: 1 } };
  for (const kind of ["predictions", "losses", "runs", "script"] as const)
    expect(textOf(kind, source)).not.toMatch(/\b(nan|inf|infinity|null|undefined)\b/i);
  for (const kind of ["model", "submission"] as const)
    expect(() => textOf(kind, source)).toThrow(/“Wild” diverged/);
});

test("a paused run is exported as it stands", () => {
  const trace = untrained(table.task, at(1e-4, 5000));
  finish(trace.train(2003));
  const modelOf = (run: typeof trace) =>
    JSON.parse(textOf("model", { ...table, runs: [{ name: "", trace: run }] }));
  expect(modelOf(trace).weights).toEqual(modelOf(trained(table.task, at(1e-4, 2003))).weights);
  const scriptOf = (run: typeof trace) => textOf("script", { ...table, runs: [{ name: "", trace: run }] });
  expect(scriptOf(trace)).toBe(scriptOf(trained(table.task, at(1e-4, 2003))));
});

test("what does not exist is refused", () => {
  expect(() => textOf("submission", table)).toThrow(/needs a test file/);
  expect(() => textOf("script", { ...table, runs: [] })).toThrow(/no run/);
});

test("formulas stay text, and negative numbers stay numbers", () => {
  const row = () => ["+1", "@a", " -2+3", "=1\n+2", -1.5];
  const { text } = csvFile("a", { header: ["=A1", "b", "c", "d", "e"], height: 1, row });
  expect(text).toBe(`"'=A1",b,c,d,e\n"'+1","'@a","' -2+3","'=1\n'+2",-1.5\n`);
});

test("a long table is one file, whose rows are made only as it is saved", () => {
  const row = vi.fn((k) => [k]);
  const file = csvFile("a", { header: ["k"], height: 12_000, row, texts: ["µ"] });
  expect(row.mock.calls.length).toBeLessThan(6000);
  expect(wholeText(file)).toBe(`\uFEFFk\n${[...Array(12_000).keys()].join("\n")}\n`);
});

test("a saved file, or a zip of several, holds every piece", async () => {
  const long = csvFile("a", { header: ["k"], height: 250_000, row: (k) => [k / 7] });
  expect(await finish(download("all", [long])).text()).toBe(wholeText(long));
  const zip = finish(download("all", [long, { name: "b.txt", text: "é" }]));
  const entries = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  expect([zip.name, ...Object.values(entries).map((bytes) => strFromU8(bytes))]).toEqual([
    "all.zip",
    wholeText(long),
    "é",
  ]);
});

test("a very long table is zipped, in parts that each have the header", async () => {
  const long = csvFile("a", { header: ["k"], height: 12_000, row: (k) => [k] });
  const zip = finish(download("a", [long], { unzipped: 1000, entry: 1000 }));
  const entries = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  expect(Object.keys(entries)).toEqual(["a.csv", "a-2.csv", "a-3.csv"]);
  const lines = Object.values(entries).flatMap((bytes) => strFromU8(bytes).trim().split("\n").slice(1));
  expect(lines.map(Number)).toEqual([...Array(12_000).keys()]);
});

const oneCell = (cell: string): string => csvFile("a", { header: ["h"], height: 1, row: () => [cell] }).text;

test.each([..."=+-@＝＋－＠"])("%s starts no formula, wherever a spreadsheet splits the line", (sign) => {
  for (const before of ["", " ", "a;", 'a;"', "a; ", "a\t", "a\n", "a\r"]) {
    const pieces = oneCell(`${before}${sign}1`).split(/[;\t\r\n]/);
    expect(pieces.filter((piece) => piece.replace(/^[\s"]*/, "").startsWith(sign))).toEqual([]);
  }
});

test("only a file with text beyond ASCII starts with the mark that Excel needs", () => {
  expect([oneCell("µg; 風"), oneCell("a;b")]).toEqual(["\uFEFFh\nµg; 風\n", "h\na;b\n"]);
});

test("a diverging run is called so, and has no model or submission", () => {
  const rate = 1.01 * (stabilityLimit(forecast.task) ?? NaN);
  const source = {
    ...forecast,
    runs: [{ id: 0, name: "Edge", trace: trained(forecast.task, at(rate, 100)) }],
    submission: { model: 0 },
  };
  const [header, row] = cellsOf("runs", source);
  expect([row[1], row[header.indexOf("verdict")]]).toEqual(["diverging", "Diverging"]);
  expect(cellsOf("predictions", source)[0].at(-1)).toBe("Edge (diverging)");
  for (const kind of ["model", "submission"] as const)
    expect(() => textOf(kind, source)).toThrow(/“Edge” is diverging/);
});

test("the runs table has the pins, with any set that only they have, and follows the cursor", () => {
  const scores = { train: null, test: { rmse: 3, mae: 2, r2: 0.5 } };
  const pins = [{ label: "Before", description: "without b", status: "Converged", loss: 7, scores }];
  const [header, ...rows] = cellsOf("runs", { ...table, pins, epoch: 5 });
  const [run, , , pin] = rows.map((row) => Object.fromEntries(header.map((title, k) => [title, row[k]])));
  expect(pin).toMatchObject({
    run: "Before",
    status: "pinned",
    verdict: "Converged",
    description: "without b",
    loss: "7",
    "test RMSE": "3",
  });
  expect(run).toMatchObject({ status: "training", epochs: "5", loss: String(table.runs[0].trace.losses[5]) });
  expectClose(Number(run["train RMSE"]) ** 2, Number(run.loss));
});
