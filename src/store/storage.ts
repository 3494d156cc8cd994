import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { type FileStamp, type Project, serialise } from "../experiment/project";
import { titleOf } from "../experiment/samples";

/** A project as it is saved. What lies outside `json` lets it be listed and deleted even if it cannot be opened. */
export interface Saved {
  id: string;
  savedAt: number;
  title: string;
  sample: string | null;
  /** The checksums of the files that it needs. */
  needs: string[];
  json: string;
}

/** Starts the id of a project that began as someone's link. */
export const FROM_LINK = "link-";

interface Stores extends DBSchema {
  projects: { key: string; value: Saved };
  /** By SHA-256, so that projects on the same data share one copy. */
  files: { key: string; value: Blob };
}

let connection: Promise<IDBPDatabase<Stores>> | undefined;

async function database(): Promise<IDBPDatabase<Stores>> {
  const reconnect = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Stores>("downhill", 1, {
    upgrade(db) {
      db.createObjectStore("projects", { keyPath: "id" });
      db.createObjectStore("files");
    },
    blocking: () => connection?.then((db) => db.close()).then(reconnect),
    terminated: reconnect,
  });
  return connection;
}

export const findSaved = async (id: string): Promise<Saved | undefined> =>
  (await database()).get("projects", id);

/** Newest first. */
export async function listSaved(): Promise<Saved[]> {
  return (await (await database()).getAll("projects")).sort((a, b) => b.savedAt - a.savedAt);
}

/** All or nothing: a project is never saved without its files. */
export async function save(id: string, project: Project, files: File[]): Promise<void> {
  const { source } = project;
  const needs = source.kind === "files" ? source.files.map(({ sha256 }) => sha256) : [];
  const sample = source.kind === "sample" ? source.id : null;
  const title = titleOf(source) + (id.startsWith(FROM_LINK) ? " (from a link)" : "");
  const transaction = (await database()).transaction(["projects", "files"], "readwrite");
  const blobs = transaction.objectStore("files");
  const write = async (): Promise<void> => {
    for (const [k, sha256] of needs.entries())
      if (!(await blobs.getKey(sha256))) await blobs.put(files[k], sha256);
    await transaction
      .objectStore("projects")
      .put({ id, savedAt: Date.now(), title, sample, needs, json: serialise(project) });
  };
  await Promise.all([write(), transaction.done]);
}

/** Null unless this browser holds every one of them. */
export async function savedFiles(stamps: FileStamp[]): Promise<File[] | null> {
  const db = await database();
  const files: File[] = [];
  for (const { name, sha256 } of stamps) {
    const blob = await db.get("files", sha256);
    if (!blob) return null;
    files.push(new File([blob], name));
  }
  return files;
}

/** Deletes projects, and any file that no other project needs. */
export async function deleteSaved(ids: string[]): Promise<void> {
  const transaction = (await database()).transaction(["projects", "files"], "readwrite");
  const [projects, blobs] = [transaction.objectStore("projects"), transaction.objectStore("files")];
  for (const id of ids) await projects.delete(id);
  const needed = new Set((await projects.getAll()).flatMap(({ needs }) => needs));
  for (const sha256 of await blobs.getAllKeys()) if (!needed.has(sha256)) await blobs.delete(sha256);
  await transaction.done;
}
