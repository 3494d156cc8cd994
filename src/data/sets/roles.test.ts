import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readFiles } from "../read";
import { column, range, table } from "../testing/read-text";
import { workbook, zip } from "../unpack/testing/pack";
import { decisionsOf } from "./decided";

const cells = (k) => [k + 0.5, (k * 7) % 13, (k * k) % 17, k % 5];
const rows = (from, to) => table("a,b,c,y", to - from, (k) => cells(from + k).join());
const open = (texts, settings = {}) =>
  readFiles(
    Object.entries(texts).map(([name, text]) => new File([text as string], name)),
    settings,
  );
const sizesOf = ({ table, validation, testTable }) =>
  [table, validation, testTable].map((set) => set?.rowCount ?? 0);
const [TRAIN, HELD, MORE, WHOLE] = [rows(0, 60), rows(60, 80), rows(80, 95), rows(0, 95)];

// The sizes of the training, validation and test sets: now, and in work of formats 1 and 2.
const CASES = [
  [{ "data.csv": WHOLE, "train.csv": TRAIN, "test.csv": HELD }, [60, 0, 20], [60, 0, 20]],
  [{ "data.csv": WHOLE, "learn.csv": TRAIN, "test.csv": HELD }, [60, 0, 20], [95, 0, 20]],
  [{ "all.csv": WHOLE, "2019.csv": TRAIN, "2020.csv": HELD }, [95, 0, 0], [95, 0, 0]],
  [{ "train/1.csv": TRAIN, "test/2.csv": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "train/blood_test.csv": TRAIN, "test/blood_test.csv": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "train.csv": TRAIN, "holdout.csv": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "train.csv": TRAIN, "eval.csv": HELD, "test.csv": MORE }, [60, 20, 15], [80, 0, 15]],
  [{ "train.csv": TRAIN, "later.csv": HELD }, [60, 0, 0], [80, 0, 0]],
  [{ "datatraining.txt": TRAIN, "datatest.txt": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "Trainingsdaten.csv": TRAIN, "Testdaten.csv": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "datos.csv": TRAIN, "validación.csv": HELD, "prueba.csv": MORE }, [60, 20, 15], [95, 0, 0]],
  [{ "训练集.csv": TRAIN, "测试集.csv": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "housetrain.csv": TRAIN, "housetest.csv": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "in_sample.csv": TRAIN, "out_of_sample.csv": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "обучение.csv": TRAIN, "тест.csv": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "a.train": TRAIN, "a.valid": HELD, "a.test": MORE }, [60, 20, 15], [60, 0, 15]],
  [{ "a.csv": rows(0, 80), "b.csv": rows(20, 130) }, [190, 0, 0], [190, 0, 0]],
  [{ "a.csv": rows(20, 100), "b.csv": rows(0, 90) }, [170, 0, 0], [90, 0, 0]],
  [{ "strain.csv": TRAIN, "stress.csv": HELD }, [80, 0, 0], [80, 0, 0]],
  [{ "earliest.csv": TRAIN, "latest.csv": HELD }, [80, 0, 0], [80, 0, 0]],
  [{ "digits.tra": TRAIN, "digits.tes": HELD }, [60, 0, 20], [80, 0, 0]],
  [{ "blood_test_1.csv": TRAIN, "blood_test_2.csv": HELD }, [80, 0, 0], [80, 0, 0]],
  [{ "train_val.csv": rows(0, 80), "train.csv": TRAIN, "val.csv": HELD }, [60, 20, 0], [60, 100, 0]],
];

test.each(CASES.map(([texts, ...sizes]) => [Object.keys(texts).join(", "), texts, ...sizes]))(
  "%s",
  async (_, texts, sizes, legacySizes) => {
    const zipped = { "all.zip": zip(texts) };
    expect(sizesOf(await open(texts))).toEqual(sizes);
    expect(sizesOf(await open(zipped))).toEqual(sizes);
    expect(sizesOf(await open(zipped, { legacyRules: true }))).toEqual(legacySizes);
  },
);

test("sheets named for roles open together, but not in older work", async () => {
  const sheet = (from, count) => [["a", "b", "c", "y"], ...range(count).map((k) => cells(from + k))];
  const book = { "book.xlsx": workbook({ test: sheet(60, 20), train: sheet(0, 60) }) };
  expect(sizesOf(await open(book))).toEqual([60, 0, 20]);
  expect(sizesOf(await open(book, { sheet: "test" }))).toEqual([20, 0, 0]);
  expect(sizesOf(await open(book, { legacyRules: true }))).toEqual([20, 0, 0]);
});

test("joining files that differ by more than a number asks whether one is for testing", async () => {
  const asks = async (...names) =>
    /meant for testing/.test((await open({ [names[0]]: TRAIN, [names[1]]: HELD })).report.notes.join());
  expect([await asks("fit.csv", "check.csv"), await asks("part1.csv", "part2.csv")]).toEqual([true, false]);
});

test("a narrow table is not joined to its own part", async () => {
  const narrow = (count) => table("x,y", count, (k) => `${k + 0.5},${(k * k) % 17}`);
  expect(sizesOf(await open({ "all.csv": narrow(80), "some.csv": narrow(30) }))).toEqual([80, 0, 0]);
});

test("a table that lacks only another's row numbers is no test set", async () => {
  const numbered = table(",a,b,c,y", 60, (k) => `${k},${cells(k)}`);
  const { testTable } = await open({ "all.zip": zip({ "may.csv": numbered, "june.csv": HELD }) });
  expect(testTable).toBeUndefined();
});

test("names that Windows wrote in Shift-JIS give roles", async () => {
  const bytes = Buffer.from(zip({ "QQQQ.csv": TRAIN, "ZZZZZZ.csv": HELD }, 0))
    .toString("latin1")
    .replaceAll("QQQQ", "\x8aw\x8fK")
    .replaceAll("ZZZZZZ", "\x83e\x83X\x83g");
  const { report } = await open({ "all.zip": Buffer.from(bytes, "latin1") });
  expect(report.files).toEqual([
    { name: "テスト.csv", role: "test" },
    { name: "学習.csv", role: "train" },
  ]);
});

test("a zip loses no file without a word", async () => {
  const book = workbook({ Data: [["a", "b", "c", "y"], ...range(20).map((k) => cells(60 + k))] });
  const packed = {
    "2020/d.csv": TRAIN,
    "2020/d.xlsx": book,
    "2021/d.xlsx": book,
    "d.part3": MORE,
    "a.png": "",
  };
  const dataset = await open({ "all.zip": zip(packed) });
  expect(sizesOf(dataset)).toEqual([80, 0, 0]);
  expect(dataset.report.notes[0]).toBe("In “all.zip”, did not read as a table: “2020/d.xlsx” and “d.part3”.");
});

test("a test file may hold only the times to predict for", async () => {
  const days = (from, header, rest) => table(header, 9, (k) => `2024-01-${from + k}${rest(k)}`);
  const texts = {
    "train.csv": days(10, "day,v,w", (k) => `,${k},${k * k}`),
    "test.csv": days(19, "day", () => ""),
  };
  expect(sizesOf(await open(texts))).toEqual([9, 0, 9]);
});

test("files of few different rows are not taken for copies of each other", async () => {
  const answers = (from) =>
    table("a,b,c,y", 200, (k) => [...((from + k) % 16).toString(2).padStart(4, "0")].join());
  expect(sizesOf(await open({ "may.csv": answers(0), "june.csv": answers(5) }))).toEqual([400, 0, 0]);
});

describe("labels in a file of their own", () => {
  const features = table("id,u,v", 12, (k) => `${k + 1},${k * k},${k % 5}`);
  const labelsIn = async (texts) => {
    const { table: read, impliedTarget } = await open(texts);
    return [...column(read, impliedTarget).values];
  };

  test("go row by row, with or without a header", async () => {
    const labels = range(12).map((k) => k * 3);
    expect(await labelsIn({ "X.csv": features, "y.csv": `sold\n${labels.join("\n")}` })).toEqual(labels);
    const bare = features.slice(features.indexOf("\n") + 1);
    expect(await labelsIn({ "X_train.txt": bare, "y_train.txt": labels.join("\n") })).toEqual(labels);
    await expect(open({ "X.csv": features, "y.csv": "sold\n1\n2\n4" })).rejects.toThrow(
      "3 labels for the 12 rows",
    );
  });

  test("go by key, in any order", async () => {
    const labels = (count) => table("id,sold", count, (k) => `${12 - k},${(12 - k) * 10}`);
    const expected = range(12).map((k) => (k + 1) * 10);
    expect(await labelsIn({ "values.csv": features, "labels.csv": labels(12) })).toEqual(expected);
    expect(await labelsIn({ "train_x.csv": features, "train_sold.csv": labels(11) })).toEqual(
      expected.with(0, Number.NaN),
    );
    await expect(open({ "values.csv": features, "labels.csv": `${labels(12)}\n3,7` })).rejects.toThrow(
      "different labels",
    );
  });

  test("answer a test file", async () => {
    const { testTable } = await open({
      "train.csv": table("id,u,sold", 12, (k) => `${k},${k * k},${k % 5}`),
      "test.csv": "id,u\n20,4\n21,5\n22,9",
      "test_labels.csv": "id,sold\n22,1\n20,3\n21,2",
    });
    expect([...column(testTable, "sold").values]).toEqual([3, 2, 1]);
  });
});

describe("what was decided", () => {
  const text = table(
    "day,rooms,level,y",
    30,
    (k) => `1/${(k % 12) + 1}/${2000 + k},${k % 3},${k === 4 ? -999 : k},${k * k}`,
  );
  const decide = ({ report, table: { columns } }) => decisionsOf({ report, columns });

  test("overrules what is detected now, as a setting would have", async () => {
    const choices = fc.record(
      {
        headerRow: fc.constant(2),
        time: fc.constant([]),
        dateOrder: fc.constantFrom("day-first", "month-first"),
        keep: fc.constant(["-999"]),
        columns: fc.constantFrom("category", "unused").map((type) => [{ column: "column 2", type }]),
      },
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.asyncProperty(choices, async (settings) => {
        const then = await open({ "a.csv": text }, settings);
        const now = await open({ "a.csv": text }, { decided: decide(then) });
        expect(now.table).toEqual(then.table);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test("keeps rows that were not taken for totals", async () => {
    const texts = { "a.csv": "shop,a,b\nx,1,2\ny,3,5\nTotal,4,7" };
    const decided = decide(await open(texts));
    expect(sizesOf(await open(texts, { decided }))).toEqual([2, 0, 0]);
    expect(sizesOf(await open(texts, { decided: { ...decided, hasTotals: false } }))).toEqual([3, 0, 0]);
  });

  test("keeps the separator and header of each other file", async () => {
    const texts = { "train.csv": TRAIN, "test.csv": `y;c;b;a\n${HELD.replaceAll(",", ";")}` };
    const decided = decide(await open(texts));
    expect(decided.shapes["test.csv"]).toEqual({ separator: ";", headerRow: 1 });
    const shapes = { "test.csv": { separator: ";", headerRow: 2 } };
    const { testTable } = await open(texts, { decided: { ...decided, shapes } });
    expect(column(testTable, "a").values[0]).toBe(60.5);
  });

  test("keeps roles that today's rules would not give", async () => {
    const texts = { "train.csv": TRAIN, "holdout.csv": HELD };
    const decided = decide(await open(texts, { legacyRules: true }));
    expect(sizesOf(await open(texts, { decided }))).toEqual([80, 0, 0]);
  });
});

test.each(["sample.csv", "sample_sub.csv"])(
  "%s beside a test file is its sample submission",
  async (name) => {
    const { sampleSubmission } = await open({
      "train.csv": TRAIN,
      "test.csv": HELD,
      [name]: table("id,y", 20, (k) => `${k},0`),
    });
    expect(sampleSubmission.file).toBe(name);
    expect(sizesOf(await open({ [name]: TRAIN, "test.csv": HELD }))).toEqual([60, 0, 20]);
  },
);

test("a sample submission may have all the training file's columns", async () => {
  const dataset = await open({ "train.csv": TRAIN, "test.csv": HELD, "sample_submission.csv": HELD });
  expect(dataset.sampleSubmission.header).toEqual(["a", "b", "c", "y"]);
});

test("test.csv beside train.csv may lack some columns and have others", async () => {
  const test = table("a,b,note", 20, (k) => `${k},${k % 7},none`);
  expect(sizesOf(await open({ "train.csv": TRAIN, "test.csv": test }))).toEqual([60, 0, 20]);
});

test("a test file's dates are read in the order that keeps them near the training file's end", async () => {
  const train = table("date,y", 30, (k) => `2022-10-${String(k + 1).padStart(2, "0")},${k % 7}`);
  for (const date of [(k) => `11/${k + 1}/2022`, (k) => `${k + 1}/11/2022`]) {
    const { testTable } = await open({ "train.csv": train, "test.csv": table("date", 9, date) });
    expect([...testTable.clock.instants]).toEqual(range(9).map((k) => Date.UTC(2022, 10, k + 1)));
  }
});
