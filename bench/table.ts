import { formatNumber, roundTo } from "../src/math/format";

export interface Row {
  /** Added to the benchmark's name. */
  detail?: string;
  ours: string;
  against: string;
  ratio: string;
  verdict: "met" | "missed" | "no target" | "skipped" | "failed";
}

const figure = (value: number, digits = 2): string => formatNumber(roundTo(value, digits), digits);
/** A size is exact, where a time or a rate is good to two digits at best. */
const amount = (value: number, unit: string): string => `${figure(value, unit === "kB" ? 3 : 2)} ${unit}`;
const times = (ratio: number): string => `${figure(ratio)}×`;

function judged(
  detail: string,
  value: number,
  unit: string,
  against: string,
  base: number,
  met?: boolean,
): Row {
  if (!Number.isFinite(value / base)) throw new Error(`Nothing was measured for “${detail}”.`);
  const verdict = met === undefined ? "no target" : met ? "met" : "missed";
  return { detail, ours: amount(value, unit), against, ratio: times(value / base), verdict };
}

export const atMost = (detail: string, value: number, limit: number, unit: string): Row =>
  judged(detail, value, unit, `at most ${amount(limit, unit)}`, limit, value <= limit);

export const atLeast = (detail: string, value: number, floor: number, unit: string): Row =>
  judged(detail, value, unit, `at least ${amount(floor, unit)}`, floor, value >= floor);

export interface Peer {
  by: string;
  value: number;
}

/** Ours may be up to `factor` times the peer's. */
export function within(detail: string, value: number, peer: Peer, unit: string, factor?: number): Row {
  const against = `${amount(peer.value, unit)} (${peer.by})${factor ? `; target at most ${factor}×` : ""}`;
  return judged(detail, value, unit, against, peer.value, factor ? value <= factor * peer.value : undefined);
}

/** Ours should be `lead` times as fast as the peer's. */
export function faster(ms: number, peer: Peer, lead?: number): Row {
  const against = `${amount(peer.value, "ms")} (${peer.by})${lead ? `; target ${lead}×` : ""}`;
  const row = judged("", ms, "ms", against, peer.value, lead ? peer.value >= lead * ms : undefined);
  return { ...row, ratio: `${times(peer.value / ms)} as fast` };
}

export const noted = (detail: string, value: number, unit: string): Row => ({
  detail,
  ours: amount(value, unit),
  against: "",
  ratio: "",
  verdict: "no target",
});

export const unmeasured = (verdict: "skipped" | "failed", reason: string): Row => ({
  ours: "",
  against: reason,
  ratio: "",
  verdict,
});

const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;

export const HEADER = `${line(["What", "Downhill", "Peer or target", "Ratio", "Result"])}\n${"|---".repeat(5)}|`;

export const titleOf = (name: string, { detail }: Row): string => (detail ? `${name}: ${detail}` : name);

export const formatRow = (name: string, row: Row): string =>
  line([titleOf(name, row), row.ours, row.against, row.ratio, row.verdict]);
