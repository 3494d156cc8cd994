import type { ReactNode } from "react";
import { Dialog } from "../../connected/Dialog";
import { counted, listed } from "../../math/format";
import { downloadWanted, dropWanted, offerFiles, openWithOffered } from "../../store/opening/links";
import { useWanted } from "../../store/opening/wanted";
import { useView } from "../../store/page";
import { Button, ErrorText, FileButton } from "../../ui/fields/controls";

const TITLE = "This link needs its data";

/** Asks for the files that a link was made with, since a link never holds data. */
export default function WantedDialog(): ReactNode {
  const wanted = useWanted((state) => state.wanted);
  const isEmbedded = useView(({ embed }) => embed !== null);
  if (!wanted) return null;
  const { needs, offered, error } = wanted;
  const differing = offered.filter(({ stamp }) => needs.every(({ sha256 }) => sha256 !== stamp.sha256));
  const hosts = needs.every(({ url }) => url)
    ? [...new Set(needs.map(({ url = "" }) => new URL(url).host))]
    : [];
  const footer = (
    <>
      {!isEmbedded && <Button onClick={dropWanted}>Not now</Button>}
      {offered.length > 0 && <Button onClick={openWithOffered}>Open with mine anyway</Button>}
      {hosts.length > 0 && <Button onClick={downloadWanted}>Download from {listed(hosts)}</Button>}
      <FileButton label="Choose the files for this link" onFiles={offerFiles}>
        Choose {needs.length === 1 ? "the file" : "the files"}
      </FileButton>
    </>
  );
  const body = (
    <>
      <p>
        A link holds settings, never data. To get the same numbers, open{" "}
        {needs.length === 1 ? "this file" : "these files"}:
      </p>
      <ul className="choices">
        {needs.map(({ name, size, sha256 }) => (
          <li key={name + sha256}>
            <strong translate="no">{name}</strong>
            <span className="muted">{counted(size, "byte")}</span>
            {offered.some(({ stamp }) => stamp.sha256 === sha256) && <span className="push">Found</span>}
          </li>
        ))}
      </ul>
      <ErrorText>
        {error ??
          (differing.length > 0
            ? `Your ${listed(differing.map(({ file }) => file.name))} ${differing.length > 1 ? "differ" : "differs"} from what the link was made with, so the numbers may differ too.`
            : null)}
      </ErrorText>
    </>
  );
  // An embed has nothing else to show.
  return isEmbedded ? (
    <section className="card stack wanted" aria-label={TITLE}>
      <h2>{TITLE}</h2>
      {body}
      <div className="row">{footer}</div>
    </section>
  ) : (
    <Dialog title={TITLE} onClose={dropWanted} footer={footer}>
      {body}
    </Dialog>
  );
}
