import { expect, test } from "vitest";
import { completeRuns } from "../../experiment/default-runs";
import { DEFAULTS, parseSettings } from "../../experiment/schema";
import { finish } from "../../math/work";
import { type GivenProblem, hour, plane, range, tableOf } from "../../problem/testing/datasets";
import { Workspace } from "../workspace";
import { columns } from "./column-jobs";
import { proposal, suitedRuns } from "./data-jobs";

const { a, b, c } = plane(200);
const table = {
  id: range(200),
  who: range(200).map((k) => (k < 5 ? "" : `person ${String.fromCharCode(97 + (k % 26), 97 + (k >> 4))}`)),
  kind: range(200).map((k) => (k % 3 ? "ash" : "elm")),
  flat: a.map(() => 1),
  a,
  b,
  c,
};

async function open(cells: Parameters<typeof tableOf>[0]) {
  const context = { workspace: new Workspace(await tableOf(cells)), preview() {} };
  const propose = (problem: GivenProblem) => finish(proposal(context, parseSettings({ problem }).problem));
  return { context, propose };
}

test("the proposal says when its target is a guess, and serves any other", async () => {
  const { propose } = await open(table);
  expect(propose({}).guess).toEqual({ target: "c", evidence: "position", isWeak: true });
  expect(propose({ target: "a" })).toMatchObject({
    guess: null,
    problem: { features: ["kind", "b", "c"], missing: "fill" },
    usable: ["kind", "flat", "b", "c"],
    notes: [expect.stringMatching(/^“id”/), expect.stringMatching(/^“flat”/)],
    examples: 200,
  });
  expect(propose({ target: "a", features: ["b"] }).problem.missing).toBe("drop");
});

test("a close neighbour of the target at the table's end is asked about, whatever its name", async () => {
  const { propose } = await open({ ...table, twin: c.map((value, k) => value + Math.sin(k) / 5) });
  const doubted = (problem: GivenProblem) => propose(problem).doubted;
  expect([doubted({}), doubted({ target: "c" }), doubted({ target: "a" })]).toEqual(["c", "twin", null]);
  expect(doubted({ features: ["kind", "flat", "a", "b"] })).toBeNull();
  const { propose: apart } = await open({ ...table, other: range(200).map(Math.sin) });
  expect(apart({}).doubted).toBeNull();
});

test("a forecast of a chosen target is proposed too, without the columns that would spoil it", async () => {
  const { propose } = await open({
    time: range(200).map(hour),
    a,
    b,
    c: c.map((value, k) => (k % 5 ? value : "")),
  });
  expect(propose({ target: "a" })).toMatchObject({ problem: { features: ["a", "b"] }, obstacle: null });
});

test("every column has its counts, and its reason if it is not used", async () => {
  const { context, propose } = await open(table);
  const rows = finish(columns(context, propose({}).problem));
  expect(rows.filter(({ unused }) => unused).map(({ name }) => name)).toEqual(["id", "who", "flat"]);
  expect(rows[1]).toMatchObject({ name: "who", count: 195, missing: 5 });
  expect(rows[2].distinct).toEqual({ count: 2, hasMore: false });
});

test.each(["c", "kind"])("the first runs for %s are those that its task would give", async (target) => {
  const { context, propose } = await open(table);
  const setup = { problem: propose({ target }).problem, objective: DEFAULTS.objective };
  const { scales } = finish(context.workspace.cacheFor(setup)).task;
  expect(finish(suitedRuns(context, setup))).toEqual(completeRuns(undefined, scales));
});
