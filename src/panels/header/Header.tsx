import { Download, FolderOpen, GraduationCap, Link, Presentation, Redo2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { titleOf } from "../../experiment/samples";
import { openDialog, setPresenting } from "../../store/edits/view";
import { openFiles } from "../../store/opening/files";
import { redo, undo, useProject, useView } from "../../store/page";
import { Button, FileButton, IconButton } from "../../ui/fields/controls";
import { GalleryButton } from "./GalleryButton";
import "./header.css";

export const Brand = (): ReactNode => (
  <h1 className="brand" translate="no">
    <img src="icon.svg" alt="" width="24" height="24" />
    Downhill
  </h1>
);

export function Header(): ReactNode {
  const canUndo = useProject(({ history }) => history.at > 0);
  const canRedo = useProject(({ history }) => history.at < history.editions.length - 1);
  const isEmbedded = useView(({ embed }) => embed !== null);
  const inLesson = useView(({ lesson }) => lesson !== null);
  const title = useProject(({ source, data }) => data && titleOf(source));
  if (isEmbedded) {
    return (
      <header className="header embedded">
        <Brand />
        <span className="muted" translate="no">
          {title}
        </span>
        <a
          className="push"
          href={location.href.replace(/&?embed=[^&]*/, "")}
          target="_blank"
          rel="noreferrer"
        >
          Open the whole playground
        </a>
      </header>
    );
  }
  return (
    <header className="header">
      <Brand />
      <div className="header-data">
        <GalleryButton />
        <FileButton
          label="Open CSV files"
          title="CSV and other text tables, Excel workbooks (.xlsx), zip and gzip"
          onFiles={openFiles}
        >
          <FolderOpen /> Open data
        </FileButton>
      </div>
      <p className="tagline">{`A gradient descent playground.${inLesson ? "" : " Drag a learning rate."}`}</p>
      <div className="header-actions">
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={redo} />
        <Button className="quiet" onClick={() => openDialog("lessons")}>
          <GraduationCap /> Lessons
        </Button>
        <Button className="quiet present" onClick={() => setPresenting(true)}>
          <Presentation /> Present
        </Button>
        <Button className="quiet" onClick={() => openDialog("share")}>
          <Link /> Share
        </Button>
        <Button className="quiet" onClick={() => openDialog("export")}>
          <Download /> Export
        </Button>
      </div>
    </header>
  );
}
