import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { range, read, table } from "../testing/read-text";
import { PlainRows } from "./plain-rows";

afterEach(() => vi.restoreAllMocks());

const CELLS = [
  "0",
  "-0",
  "007",
  "12",
  "-3.25",
  "1.360",
  "1,5",
  "0.1",
  "5.",
  ".5",
  "+4",
  " 8",
  "1e3",
  "1.5e-2",
  "-",
  "",
].concat([
  "NA",
  "5%",
  "2k",
  "red",
  "é😢",
  "2024-01-31",
  "0.30000000000000004",
  "123456789012345",
  "99999999999999999",
]);
const ODD_LINES = [
  "",
  "a;b;c;d",
  "Total;1;2;3",
  "1;2",
  "1;2;3;4;5",
  '1;"2";3;4',
  "1;é;3;4",
  "-;1;2;3",
  "w;x;y;z",
];

test("the fast path reads whatever the general one does", async () => {
  const cells = fc.array(fc.constantFrom(...CELLS), { minLength: 1, maxLength: 4 });
  const columns = fc.array(cells, { minLength: 3, maxLength: 3 });
  let taken = 0;
  await fc.assert(
    fc.asyncProperty(columns, fc.constantFrom(...ODD_LINES), fc.nat(15_000), async (choices, odd, at) => {
      const text = table("a;b;c;d", 16_000, (k) =>
        k === at ? odd : [(k - 9000) * 1001, ...choices.map((list) => list[k % list.length])].join(";"),
      );
      const outcome = () => read(text).catch((error) => error.message);
      const spy = vi.spyOn(PlainRows.prototype, "read");
      const fast = await outcome();
      taken += spy.mock.results.filter(({ value }) => value).length;
      spy.mockReturnValue(false);
      const general = await outcome();
      spy.mockRestore();
      expect(JSON.stringify(fast) === JSON.stringify(general)).toBe(true);
    }),
    { seed: 21, numRuns: 20, endOnFailure: true },
  );
  expect(taken).toBeGreaterThan(20);
});

test("a row of words cuts nothing off, wherever among the batches it lies", async () => {
  const line = (k: number): string => `${1_000_000 + k},${1_000_000 + (k % 9)}`;
  // Lines are 16 bytes, so the fourth batch starts here.
  for (const at of range(3).map((k) => 3 * 4096 - 2 + k)) {
    const dataset = await read(
      table("counter,reading", 13_000, (k) => (k === at ? "absent,withdraw" : line(k))),
    );
    expect(dataset.table.rowCount).toBe(12_999);
  }
});
