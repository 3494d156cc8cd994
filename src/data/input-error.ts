/** A fault in what the user gave us. Its message is shown as it is, so it names the cause and the way out. */
export class InputError extends Error {
  override name = "InputError";

  constructor(
    message: string,
    /** `needs-table`: the files are test windows or answers only, which a training file would complete. */
    readonly code?: "needs-table",
  ) {
    super(message);
  }
}
