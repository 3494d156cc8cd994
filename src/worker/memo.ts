import { share, type Work } from "../math/work";

/** Remembers the last few computations by their settings, finished or not. */
export class Memo<T> {
  private readonly entries = new Map<string, () => Work<T>>();

  constructor(private readonly capacity: number) {}

  has(settings: unknown): boolean {
    return this.entries.has(JSON.stringify(settings));
  }

  get(settings: unknown, compute: () => Work<T>): Work<T> {
    const key = JSON.stringify(settings);
    const entry = this.entries.get(key) ?? share(compute());
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size > this.capacity) this.entries.delete(this.entries.keys().next().value as string);
    return entry();
  }
}
