import { quotedNames } from "./wording";

/** A fault in what the user gave us. Its message is shown as it is, so it names the cause and the way out. */
export class InputError extends Error {
  override name = "InputError";

  constructor(
    message: string,
    /** `needs-table`: the files are for testing only, which a training file would complete. */
    readonly code?: "needs-table",
  ) {
    super(message);
  }
}

export const needsTable = (files: string[], content: string): InputError =>
  new InputError(
    `There is nothing to train on in ${quotedNames(files)}, only ${content}. Add the training file.`,
    "needs-table",
  );

export const lacksTable = (error: unknown): boolean =>
  error instanceof InputError && error.code === "needs-table";
