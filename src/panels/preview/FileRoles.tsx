import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { FileRole } from "../../data/read-settings";
import type { Report } from "../../data/report";
import { givenRole, namedRole } from "../../data/sets/names";
import { quotedNames } from "../../data/wording";
import { sharesTraining, without, withRole } from "../../store/opening/joining";
import type { Preview } from "../../store/opening/preview";
import { afresh } from "../../store/opening/request";
import { previewer, useProject } from "../../store/page";
import { IconButton, LinkButton, Select } from "../../ui/fields/controls";
import { Fold } from "./Fold";

const ROLES: [FileRole, string][] = [
  ["train", "Training"],
  ["validation", "Validation"],
  ["test", "Test"],
  ["unused", "Not used"],
];
const FIXED = { submission: "Sample submission", windows: "Test windows", answers: "Test answers" };
const MOST_UNFOLDED = 8;

/** By name and not by role, so that a file stays in its place when its role is changed. */
const rankOf = (name: string): number =>
  ["train", undefined, "validation", "held", "test", "submission"].indexOf(namedRole(name));

/** What each file is for. */
export function FileRoles({ preview, report }: { preview: Preview; report: Report }): ReactNode {
  const shown = useProject(({ data }) => data?.summary?.report);
  const files = [...new Map(report.files.map((file) => [file.name, file])).values()].sort(
    (a, b) => rankOf(a.name) - rankOf(b.name),
  );
  if (files.length === 1) return <LoneFile preview={preview} report={report} />;
  const isOwn = (name: string): boolean => preview.files.some((file) => file.name === name);
  const list = (
    <ul className="file-roles" aria-label="Files">
      {files.map(({ name, role }) => (
        <li key={name}>
          <span title={name} translate="no">
            {name.replace(/^.*\.xls[xm]\//i, "Sheet: ")}
          </span>
          {role === "submission" || role === "windows" || role === "answers" ? (
            <span className="muted">{FIXED[role]}</span>
          ) : (
            <Select
              aria-label={`Role of ${name}`}
              value={givenRole(preview.read, name) ?? role}
              options={ROLES}
              onChange={(next) => previewer.rearrange((open) => withRole(open, name, next))}
            />
          )}
          {(role !== "unused" || isOwn(name)) && (
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => previewer.rearrange((open) => without(open, [name]))}
            />
          )}
        </li>
      ))}
    </ul>
  );
  const added = preview.files.filter((file) => preview.base?.files.includes(file) === false);
  return (
    <>
      {files.length > MOST_UNFOLDED ? <Fold title={`The roles of ${files.length} files`}>{list}</Fold> : list}
      {added.length > 0 && shown && sharesTraining(shown, report) && (
        <p className="question">
          This adds {quotedNames(added.map(({ name }) => name))} to the work that is open.{" "}
          <LinkButton onClick={() => previewer.rearrange(() => afresh(added))}>
            Open it as new work instead
          </LinkButton>
        </p>
      )}
    </>
  );
}

/** A file by itself is for training, but it may well have been meant for something else. */
function LoneFile({ preview: { files, base }, report }: { preview: Preview; report: Report }): ReactNode {
  const shown = useProject(({ data }) => data?.summary?.report);
  const [{ name }] = report.files;
  if (base) return null;
  const continuesShown =
    shown?.files.every((file) => file.name !== name) &&
    report.headerRow > 0 &&
    shown.sourceColumns.toSorted().join() === report.sourceColumns.toSorted().join();
  if (continuesShown) {
    return (
      <p className="question">
        This file has the same columns as the data that is open.{" "}
        <LinkButton onClick={() => previewer.predictFor(files)}>Test the current model on it</LinkButton>, or
        start afresh with “Use this data”.
      </p>
    );
  }
  return (
    (namedRole(name) ?? "train") !== "train" && (
      <p className="question">
        By its name, this file may be for testing. If it has a training file, add that too.
      </p>
    )
  );
}
