/** A kind of work of which only the newest request counts. */
export class Latest {
  private controller = new AbortController();

  /** Cancels the work under way, and gives the signal for its successor. */
  begin(): AbortSignal {
    this.cancel();
    this.controller = new AbortController();
    return this.controller.signal;
  }

  cancel(): void {
    this.controller.abort();
  }
}
