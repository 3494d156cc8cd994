import { type CodeCheck, checkLosses } from "../../check/check-code";
import type { Printed } from "../../check/printed/columns";
import { asPart, type Work } from "../../math/work";
import type { Context } from "../workspace";
import type { RunParams } from "./run-jobs";

export function* codeCheck(
  { workspace }: Context<CodeCheck>,
  { setup, run, printed }: RunParams & { printed: Printed },
): Work<CodeCheck> {
  const trace = yield* (yield* workspace.cacheFor(setup)).trace(run);
  if (!run.paused) yield* asPart(trace.train(), 0, 0.1);
  return yield* asPart(checkLosses(printed, trace), 0.1, 1);
}
