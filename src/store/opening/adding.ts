import { InputError, lacksTable } from "../../data/input-error";
import { isNamedAsHeld, isNamedAsLabels } from "../../data/sets/names";
import { Cancelled, messageOf } from "../../worker/errors";
import type { Data } from "../project/data";
import { type OpenFiles, together, whyUnfit, withTestSet } from "./joining";
import type { Request } from "./request";

/** What the previewer does on the way, all of it cancelled together. */
export interface Steps {
  read(request: Request): Promise<Data>;
  /** Takes over `data`, which is the request's files, already read. */
  show(request: Request, data?: Data): Promise<void>;
  accept(data: Data): Promise<void>;
  /** Keeps files until their training file comes. */
  wait(request: Request, why: unknown): void;
  onScreen(): OpenFiles;
}

/** Shows new files beside the open ones if they belong together, and otherwise alone. */
export async function showBeside(open: OpenFiles, fresh: Request, steps: Steps): Promise<void> {
  let fault: unknown;
  const alone = await steps.read(fresh).catch((error) => {
    const mayJoin =
      lacksTable(error) || fresh.files.every(({ name }) => isNamedAsHeld(name) || isNamedAsLabels(name));
    if (error instanceof Cancelled || !mayJoin) throw error;
    fault = error;
    return undefined;
  });
  const request = together(open, fresh.files, alone?.summary ?? null);
  if (!request) return steps.show(fresh, alone);
  const refusal = await steps.show(request).catch((error: Error) => error);
  if (refusal && alone && !lacksTable(refusal) && !(refusal instanceof Cancelled))
    return steps.show(fresh, alone);
  alone?.engine.close();
  if (!refusal) return;
  if (refusal instanceof Cancelled) throw refusal;
  if (lacksTable(refusal)) return steps.wait(request, refusal);
  throw lacksTable(fault)
    ? new InputError(`${messageOf(fault)} ${messageOf(refusal)}`, "needs-table")
    : fault;
}

/** Makes files the test set of the work on screen. A preview shows only if they raise a question. */
export async function predictFor(files: File[], steps: Steps): Promise<void> {
  const before = steps.onScreen();
  const request = withTestSet(before, files);
  const data = await steps.read(request);
  try {
    // The user may have gone on working meanwhile.
    const now = steps.onScreen();
    if (now.files !== before.files || now.read !== before.read || !now.base) throw new Cancelled();
    const fault = whyUnfit(data.summary, now.base.experiment.problem);
    if (fault) throw new InputError(fault);
    const isAsked = data.summary.report.questions.length > now.summary.report.questions.length;
    await (isAsked
      ? steps.show({ ...request, base: now.base, choice: now.choice }, data)
      : steps.accept(data));
  } catch (error) {
    data.engine.close();
    throw error;
  }
}
