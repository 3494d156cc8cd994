import { Cancelled, messageOf } from "../../worker/errors";
import { library, notify, owner, useProject, useView } from "../page";
import { PARTS } from "../project/view";

const hasData = (): boolean => useProject.getState().data !== null;

/** Opens what the address asks for, or else the user's own work, or else the first sample. */
export async function followAddress(): Promise<void> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [link, lesson, embed] = ["s", "lesson", "embed"].map((name) => fragment.get(name));
  useView.setState({
    embed: embed === null ? null : PARTS.filter((part) => embed.split(",").includes(part)),
  });

  const failures: unknown[] = [];
  const note = (error: unknown): void => {
    if (!(error instanceof Cancelled)) failures.push(error);
  };
  if (link !== null) await import("./links").then(({ openLink }) => openLink(link)).catch(note);
  // An embed shows its link's data or none: other data would pass for it.
  const fallbacks = [
    embed === null && (() => library.lastWork(lesson !== null)),
    (embed === null || link === null) && (() => library.welcome()),
  ];
  for (const find of fallbacks) {
    if (!find || hasData()) continue;
    await owner.open(() => find().then((found) => found && { ...found, as: "address" })).catch(note);
  }
  if (failures.length > 0) notify({ topic: "open", tone: "error", text: failures.map(messageOf).join(" ") });
  if (lesson !== null) useView.setState({ lesson });
}
