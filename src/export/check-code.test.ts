import { describe, expect, test } from "vitest";
import { finish } from "../math/work";
import { plane, tableOf } from "../problem/testing/datasets";
import { at, type GivenObjective, taskOf, trained } from "../training/testing/tasks";
import { checkLosses } from "./check-code";
import { MAX_PRINTED, parsePrinted } from "./printed-losses";

const dataset = await tableOf(plane());
const lossesOf = (rate: number, objective: GivenObjective = {}): number[] => [
  ...trained(taskOf(dataset, {}, objective), at(rate, 400)).losses,
];
const trace = trained(taskOf(dataset), at(0.002, 400));
const own = [...trace.losses];
const check = (losses: (number | string)[]) => finish(checkLosses(losses.join("\n"), trace));

describe("reading what a program printed", () => {
  test.each<[string, number[] | null]>([
    ["30.5\r\n2e1\r\n1.25", null],
    ["Training on 48 rows...\n30.5\n20\n1.25\nfinal loss 1.25", null],
    ["losses: [30.5, 20.0, 1.25]", null],
    ["[np.float64(30.5), np.float64(20.0), np.float64(1.25)]", null],
    ["array([3.05e+01, 2.00e+01,\n  1.25e+00], dtype=float32)", null],
    ["[30.5  20.    1.25 ...  0.3   0.2   0.1 ]", null],
    ["loss: 30.5\nloss: 20\nloss: 1.25", null],
    ["epoch 0: loss = 30.5\nepoch 100: loss = 20\nepoch 200: loss = 1.25\nfinal loss 1.25", [0, 100, 200]],
    ["Cost after iteration 0: 30.5\nCost after iteration 5: 20\nCost after iteration 10: 1.25", [0, 5, 10]],
    [
      "Epoch [1/3], lr 0.1, val_loss: 9, Loss: 30.5\nEpoch [2/3], Loss: 20\nEpoch [3/3], Loss: 1.25",
      [1, 2, 3],
    ],
    ["Epoch 1/3\n2/2 - loss: 30.5\nEpoch 2/3\n2/2 - loss: 20\nEpoch 3/3\n2/2 - loss: 1.25", null],
    ["0: loss 30.5\n10: loss 20\n20: loss 1.25", [0, 10, 20]],
    ["epoch,loss\n0,30.5\n1,20\n2,1.25", [0, 1, 2]],
    ["0 tensor(30.5, grad_fn=<MseLossBackward0>)\n1 tensor(20.)\n2 tensor(1.25)", [0, 1, 2]],
  ])("%j", (text, epochs) => {
    expect(parsePrinted(text)).toMatchObject({ losses: [30.5, 20, 1.25], epochs });
  });

  test("thousands separators and overflow", () => {
    expect(parsePrinted("L = 5,903,514.11\nL = inf\nL = nan").losses).toEqual([5903514.11, Infinity, NaN]);
  });

  test("text without numbers, and too much text, are refused", () => {
    expect(() => parsePrinted("no information")).toThrow(/no numbers/);
    expect(() => parsePrinted("1".repeat(MAX_PRINTED + 1))).toThrow(/first epochs only/);
  });
});

test("a late parting from RMSProp may be no fault at all", () => {
  const bouncy = trained(taskOf(dataset), at(0.1, 50, { optimizer: "rmsprop" }));
  const text = bouncy.losses.with(50, 99).join(" ");
  expect(finish(checkLosses(text, bouncy)).sentence).toMatch(/epoch 50.*rounding alone/);
});

describe("a correct program matches", () => {
  test.each<[string, (number | string)[], number]>([
    ["in full", own, 1],
    ["rounded to decimals", own.map((loss) => loss.toFixed(1)), 1],
    ["rounded to digits", own.map((loss) => loss.toExponential(2)), 1],
    ["in single precision", own.map(Math.fround), 1],
    ["every 50th epoch", own.filter((_, epoch) => epoch % 50 === 0), 50],
  ])("%s", (_, losses, stride) => {
    const { partsAt, epochs, sentence } = check(losses);
    expect([partsAt, epochs[1], sentence]).toEqual([
      null,
      stride,
      "Your losses match this run’s, up to epoch 400.",
    ]);
  });

  test("as far as the run goes", () => {
    expect(check([...own, 1, 1])).toMatchObject({
      partsAt: null,
      sentence: expect.stringMatching(/rest are not checked/),
    });
  });
});

test.each<[string, (number | string)[], number, RegExp]>([
  [
    "a printed sum",
    own.map((loss) => 48 * loss),
    0,
    /likely your loss is summed over the 48 examples where this run averages\.$/,
  ],
  ["a sum throughout", lossesOf(0.002, { reduction: "sum" }), 0, /loss is summed.*gradient is summed/],
  ["the half-mean cost", lossesOf(0.002, { reduction: "half-mean" }), 0, /loss has a ½.*gradient is half/],
  [
    "a gradient without its 2",
    lossesOf(0.001),
    1,
    /likely your gradient is half this run’s, as if it lacked the 2\.$/,
  ],
  ["a doubled loss", own.map((loss) => 2 * loss), 0, /loss is twice/],
  ["RMSE", own.map((loss) => Math.sqrt(loss).toFixed(4)), 0, /RMSE/],
  ["RMSE every 100th epoch", own.filter((_, epoch) => epoch % 100 === 0).map(Math.sqrt), 0, /RMSE/],
  ["printing after the update", own.slice(1), 0, /off by one epoch, printing after/],
  [
    "counting from 1",
    own.map((loss, k) => `epoch ${k + 1} loss ${loss}`),
    1,
    /off by one epoch, printing the loss from before/,
  ],
  ["another rate", lossesOf(0.0027), 1, /check the learning rate/],
  ["another start", own.map((loss) => loss + 7), 0, /starting weights/],
  ["a late change", own.map((loss, epoch) => (epoch < 30 ? loss : 1.1 * loss)), 30, /agree until then/],
  ["an overflow", [own[0], "inf", "nan"], 1, /has overflowed/],
])("%s is found out", (_, losses, partsAt, cause) => {
  const result = check(losses);
  expect(result).toMatchObject({ partsAt, sentence: expect.stringMatching(cause) });
  expect(result.losses.filter(Number.isFinite)).toHaveLength(result.epochs.length);
});
