import type { Page } from "@playwright/test";
import { press, timeUntil, withApp } from "../harness/app";
import type { Benchmark } from "../harness/stage";
import { medianOf } from "../statistics";
import { atMost, type Row } from "../table";

/** What NumPy loops printed on London, every 50 epochs, and the tone of the answer that each should get. */
const PASTES = [
  {
    what: "a correct loop",
    tone: "right",
    losses: [473.7751, 24.7727, 17.2116, 16.5443, 16.2381, 16.0454, 15.9127, 15.816, 15.7428],
  },
  {
    what: "min-max scaling",
    tone: "slip",
    losses: [473.7751, 62.4954, 47.1689, 39.3822, 34.603, 31.4416, 29.2526, 27.6763, 26.4987],
  },
  {
    what: "a rate of 0.0137",
    tone: "slip",
    losses: [473.7751, 42.4763, 19.2458, 17.1537, 16.6603, 16.395, 16.2134, 16.0795, 15.9765],
  },
  {
    what: "a bug in no table",
    tone: "open",
    losses: [473.7751, 66.9126, 54.2049, 49.1216, 45.1104, 41.8103, 39.0677, 36.7753, 34.8512],
  },
];

async function timeAnswer(page: Page, { tone, losses }: (typeof PASTES)[number]): Promise<number> {
  await press(page, "Export");
  await press(page, "Open: Check my code");
  const text = losses.map((loss, k) => `epoch ${50 * k}: loss ${loss.toFixed(4)}`).join("\n");
  await page.getByLabel("Your program’s output").fill(text);
  return timeUntil(page, { present: [`.verdict.${tone}`, "dialog .layers"] }, () => press(page, "Compare"));
}

/** Each turn has a new page, so the time includes loading the code. */
export const CHECKING: Benchmark = {
  name: "Check my code, London",
  async run(stage) {
    const rows: Row[] = [];
    for (const paste of PASTES) {
      const ms = await medianOf(3, () => withApp(stage, (page) => timeAnswer(page, paste)));
      rows.push(atMost(paste.what, ms, 1000, "ms"));
    }
    return rows;
  },
};
