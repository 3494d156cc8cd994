import { openFiles } from "../store/opening/files";
import { useWanted } from "../store/opening/wanted";
import { redo, undo, useProject } from "../store/page";

const isTyping = ({ target }: Event): boolean =>
  target instanceof Element &&
  target.matches("textarea, input:not([type=range], [type=checkbox], [type=file])");

const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

/** Undo and redo from the keyboard, and files dropped or pasted anywhere on the page. */
export function listenForShortcuts(): void {
  const hasData = (): boolean => useProject.getState().data !== null || useWanted.getState().wanted !== null;
  const showDropHint = (shown: boolean): boolean => document.body.classList.toggle("dropping", shown);

  window.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    if (isTyping(event) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  window.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    showDropHint(true);
  });
  window.addEventListener("dragleave", (event) => event.relatedTarget ?? showDropHint(false));
  window.addEventListener("drop", (event) => {
    showDropHint(false);
    if (!carriesFiles(event)) return;
    event.preventDefault();
    if (hasData()) openFiles([...(event.dataTransfer?.files ?? [])]);
  });
  window.addEventListener("paste", (event) => {
    if (isTyping(event) || !event.clipboardData || !hasData()) return;
    const text = event.clipboardData.getData("text/plain");
    // A spreadsheet puts a picture of the cells on the clipboard beside their text.
    const files = [...event.clipboardData.files].filter(({ type }) => !(text && type.startsWith("image/")));
    // Text pasted over a dialog was meant for one of its boxes.
    const isTable = text && !document.querySelector("dialog[open]");
    openFiles(files.length > 0 || !isTable ? files : [new File([text], "Pasted table")]);
  });
}
