import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { FileStamp } from "../../experiment/project";

/** A project as it is saved. What lies outside `json` lets it be listed and deleted even if it cannot be opened. */
export interface SavedRecord {
  id: string;
  /** When it was last edited. Looking at it does not count. */
  savedAt: number;
  /** Tells one sitting's writes from another's. */
  author?: string;
  title: string;
  sample: string | null;
  /** The checksums of the files that it needs. */
  needs: string[];
  json: string;
}

interface Stores extends DBSchema {
  projects: { key: string; value: SavedRecord };
  /** By SHA-256, so that projects on the same data share one copy. Version 1 wrote Blobs, which Safari's private windows refuse. */
  files: { key: string; value: ArrayBuffer | Blob };
}

/** Saved work, in IndexedDB. */
export class Storage {
  private connection: Promise<IDBPDatabase<Stores>> | undefined;

  constructor(private readonly name: string) {}

  /** The most recently edited first. */
  async list(): Promise<SavedRecord[]> {
    return (await (await this.database()).getAll("projects")).sort((a, b) => b.savedAt - a.savedAt);
  }

  /**
   * Stores what `decide` makes of the record now under `id`, if anything, and says whether it did. It is all one
   * transaction: no other tab comes between, and a project is never saved without its files.
   */
  async write(
    id: string,
    files: Map<string, File>,
    decide: (stored: SavedRecord | undefined) => SavedRecord | null,
  ): Promise<boolean> {
    const db = await this.database();
    const absent = new Map<string, ArrayBuffer>();
    for (const [sha256, file] of files)
      if (!(await db.getKey("files", sha256))) absent.set(sha256, await file.arrayBuffer());

    const transaction = db.transaction(["projects", "files"], "readwrite");
    const write = async (): Promise<boolean> => {
      const record = decide(await transaction.objectStore("projects").get(id));
      if (!record) return false;
      for (const [sha256, bytes] of absent) await transaction.objectStore("files").put(bytes, sha256);
      await transaction.objectStore("projects").put(record);
      return true;
    };
    return (await Promise.all([write(), transaction.done]))[0];
  }

  /** Null unless this browser holds every one of them. */
  async files(stamps: FileStamp[]): Promise<File[] | null> {
    const db = await this.database();
    const files: File[] = [];
    for (const { name, sha256 } of stamps) {
      const content = await db.get("files", sha256);
      if (!content) return null;
      files.push(new File([content], name));
    }
    return files;
  }

  /** Deletes projects, and any file that no other project needs. */
  async delete(ids: string[]): Promise<void> {
    const transaction = (await this.database()).transaction(["projects", "files"], "readwrite");
    const [projects, files] = [transaction.objectStore("projects"), transaction.objectStore("files")];
    for (const id of ids) await projects.delete(id);
    const needed = new Set((await projects.getAll()).flatMap(({ needs }) => needs));
    for (const sha256 of await files.getAllKeys()) if (!needed.has(sha256)) await files.delete(sha256);
    await transaction.done;
  }

  private async database(): Promise<IDBPDatabase<Stores>> {
    const reconnect = (): void => {
      this.connection = undefined;
    };
    this.connection ??= openDB<Stores>(this.name, 1, {
      upgrade(db) {
        db.createObjectStore("projects", { keyPath: "id" });
        db.createObjectStore("files");
      },
      blocking: () => this.connection?.then((db) => db.close()).then(reconnect),
      terminated: reconnect,
    });
    return this.connection;
  }
}
