import type { CodeCheck } from "../check-code";

/** Every finding once, in the order of the alphabet: "missing2 bias, rate". Of figures, it has the fitted factors. */
export function findingsIn({ causes, remarks }: CodeCheck): string {
  const all = [...causes.flat(), ...remarks].map(({ kind, part, figures }) =>
    [kind, part ?? [], kind === "factors" ? (figures ?? []) : []].flat().join(" "),
  );
  return [...new Set(all)].sort().join(", ");
}
