import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../data/input-error";
import { MAX_PRINTED, marginOf, numberOf, readColumns } from "./columns";

function read(text: string, column = 0) {
  const { name, texts, epochs } = readColumns(text)[column];
  return { name, losses: texts.map(numberOf), epochs };
}

type Line = (epoch: number, loss: string) => string;

/** Ways to print an epoch and its loss, some with a heading. */
const NUMBERED: [Line, string?][] = [
  [(e, x) => `epoch ${e}: loss = ${x}`],
  [(e, x) => `Loss at ${e}: ${x}`],
  [(e, x) => `Cost after iteration ${e}: ${x}`],
  [(e, x) => `Epoch ${e}: lr=0.05 train=${x}`],
  [(e, x) => `Epoch ${e}: lr=${1 / (e + 2)} train=${x} val=${e + 0.5}`],
  [(e, x) => `Epoch [${e}/9000], lr 0.1, val_loss: 9.${e}, Loss: ${x}`],
  [(e, x) => `Epoch ${e.toLocaleString("en-US")} of 9,000 | test loss 3.${e} | train loss ${x} | 0.${e}s`],
  [(e, x) => `Epoch ${e}/9000\n2/2 [======] - 0s ${e}ms/step - loss: ${x} - mae: 1.${e} - val_loss: 2.${e}`],
  [
    (e, x) =>
      `Epoch ${e}/9000\n\x1b[1m1/2\x1b[0m ━━━ 1s 2s/step - loss: 7.5\b\b\r\x1b[1m2/2\x1b[0m ━━━ 0s 91us/step - loss: ${x}`,
  ],
  [(e, x) => `${e} tensor(${x}, device='cuda:0', grad_fn=<MseLossBackward0>)`],
  [(e, x) => `step ${e} tf.Tensor(${x}, shape=(), dtype=float32)`],
  [(e, x) => `${e}: loss ${x}`],
  [(e, x) => `[${e}] ${x}`],
  [(e, x) => `iter${e} J=[[${x}]]`],
  [(e, x) => `epoch ${e} w = [0.${e} 1.5 -2.${e}] b = 0.${e} MSE = ${x}`],
  [(e, x) => `2024-03-01 12:00:07,123 INFO epoch=${e} loss=${x}`],
  [(e, x) => `{'loss': ${x}, 'learning_rate': 5e-05, 'epoch': ${e}.0}`],
  [(e, x) => `第 ${e} 輪 損失 ${x}`],
  [(e, x) => `(${e}, ${x}),`],
  [(e, x) => `${e},${x}`, "epoch,loss"],
  [(e, x) => `${e}\t0.${e + 1}\t${x}`, "epoch\tlr\tloss"],
  [(e, x) => `| ${e} | 4.${e} | ${x} |`, "| Epoch | Val loss | Train loss |\n|---|---|---|"],
  [(e, x) => `${e + 7}   ${e}  ${x}`, "    epoch     loss"],
];

const BARE: ((losses: string[]) => string)[] = [
  (all) => all.join("\r\n"),
  (all) => all.join(" "),
  (all) => all.join(","),
  (all) => `Training on 48 rows...\n${all.join("\n")}\nfinal loss ${all.at(-1)}`,
  (all) => all.map((x) => `loss: ${x}`).join("\n"),
  (all) => all.map((x) => `tensor(${x}, grad_fn=<MseLossBackward0>)`).join("\n"),
  (all) => `w: [0.5, 2.5]\nlosses: [${all.join(", ")}]`,
  (all) => `[${all.map((x) => `np.float64(${x})`).join(", ")}]`,
  (all) => `[${all.map((x) => `tensor(${x})`).join(", ")}]`,
  (all) => `[${all.map((x) => `array([${x}])`).join(", ")}]`,
  (all) => `array([${all.map((x, k) => (k % 2 ? `${x},\n` : `${x},`)).join(" ")}], dtype=float32)`,
  (all) => `[${all.join("  ")} ...  0.3   0.2   0.1 ]`,
  (all) => `{'val_loss': [${all.map(() => 1.5).join(", ")}], 'loss': [${all.join(", ")}]}`,
];

const FORMATS: ((loss: number) => string)[] = [
  (loss) => loss.toFixed(4),
  (loss) => loss.toExponential(3),
  (loss) => loss.toPrecision(17),
];
const losses = fc.uniqueArray(fc.integer({ min: 1, max: 2e9 }), { minLength: 3, maxLength: 12 });
const written = fc
  .tuple(losses, fc.constantFrom(...FORMATS))
  .map(([all, format]) => all.map((loss) => format(loss / 997 + 1e-3)));
const SEEDED = { seed: 1, numRuns: 40 };

test.each(NUMBERED.map(([line, heading]) => [line(0, "3.5"), line, heading] as const))(
  "losses and epochs are read from %j",
  (_, line, heading = "") => {
    const counting = [fc.constantFrom(0, 1), fc.constantFrom(1, 50, 500)] as const;
    fc.assert(
      fc.property(written, ...counting, (texts, first, stride) => {
        const epochs = texts.map((_, k) => first + k * stride);
        const text = [heading, ...texts.map((loss, k) => line(epochs[k], loss)), "Done in 3 s"].join("\n");
        expect(readColumns(text)[0]).toMatchObject({ texts, epochs });
      }),
      SEEDED,
    );
  },
);

test.each(BARE.map((print) => [print(["3.5", "2.5"]), print] as const))(
  "losses are read from %j",
  (_, print) => {
    fc.assert(
      fc.property(written, (texts) => {
        expect(readColumns(print(texts))[0]).toMatchObject({ texts, epochs: null });
      }),
      SEEDED,
    );
  },
);

test("a printed number is within its margin of the true one, and the margin is no wider than its last digit", () => {
  fc.assert(
    fc.property(fc.double({ min: 1e-9, max: 1e15, noNaN: true }), fc.nat(8), (loss, digits) => {
      for (const text of [loss.toFixed(digits), loss.toExponential(digits), String(Math.trunc(loss))])
        expect(Math.abs(numberOf(text) - loss)).toBeLessThanOrEqual(marginOf(text) + 1e-15 * loss);
    }),
    { seed: 1 },
  );
  expect(["323.652", "3.2e+02", "20.", "20"].map(marginOf)).toEqual([0.0005, 5, 0.5, 1]);
});

test("any text gives columns of numbers with rising epochs, or a clear refusal", () => {
  const pieces = [..."[](),:=/ \n-.", "epoch ", "loss", " at ", "1", "20", "3.5", "nan", "e", "..."];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }), (parts) => {
      let columns: ReturnType<typeof readColumns>;
      try {
        columns = readColumns(parts.join(""));
      } catch (error) {
        return void expect(error).toBeInstanceOf(InputError);
      }
      expect(columns).not.toHaveLength(0);
      for (const { texts, epochs } of columns) {
        expect(texts).not.toHaveLength(0);
        if (epochs) expect(epochs).toEqual([...new Set(epochs)].sort((a, b) => a - b));
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("the other columns are offered by name", () => {
  const text = "Epoch 0: lr=0.05 train=323.6522 val=400.1\nEpoch 1: lr=0.05 train=220.5 val=300.2";
  expect(readColumns(text).map(({ name }) => name)).toEqual(["train", "val", "lr"]);
  expect(read(text, 1)).toEqual({ name: "val", losses: [400.1, 300.2], epochs: [0, 1] });
});

test("one line is enough", () => {
  expect(read("Loss at 0: 323.652")).toEqual({ name: "Loss", losses: [323.652], epochs: [0] });
  expect(read("323.652").losses).toEqual([323.652]);
});

test("overflow is read, and NumPy's warnings are not", () => {
  const text = `L = 5,903,514.11
/home/me/hw1/train.py:12: RuntimeWarning: overflow encountered in square
  loss = np.mean((X @ w - y) ** 2)
L = inf
<ipython-input-3-9f2>:14: RuntimeWarning: invalid value encountered in subtract
  w -= 0.02 * g
L = nan`;
  expect(readColumns(text)).toHaveLength(1);
  expect(read(text).losses).toEqual([5903514.11, Infinity, NaN]);
});

test("of two runs pasted together, the later is read", () => {
  const text = "epoch 0 loss 9.5\nepoch 1 loss 8.5\nepoch 0 loss 9.5\nepoch 1 loss 7.5\nloss 7.4";
  expect(read(text)).toMatchObject({ losses: [9.5, 7.5], epochs: [0, 1] });
});

test("text without numbers, and too much text, are refused", () => {
  expect(() => readColumns("no information")).toThrow(/no numbers/);
  expect(() => readColumns("1".repeat(MAX_PRINTED + 1))).toThrow(/first epochs only/);
});

test.each(["1", "a", " ", "[", "1,", "a ", "[1 2] a", ":1"])(
  "a long run of %j is read to its end",
  (piece) => {
    expect(readColumns(`${piece.repeat(200_000 / piece.length)}\nloss 2.5\nloss 1.5`)).not.toHaveLength(0);
  },
);

test("the numbers in a traceback are no losses", () => {
  const crash =
    'Traceback (most recent call last):\n  File "a.py", line 12\nValueError: shapes (1168,1) and (2,)';
  expect(() => readColumns(crash)).toThrow(InputError);
  expect(read(`3.5\n2.5\n${crash}`).losses).toEqual([3.5, 2.5]);
});
