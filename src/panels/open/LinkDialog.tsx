import { type ReactNode, useState } from "react";
import { Dialog } from "../../connected/Dialog";
import { closeDialog } from "../../store/edits/view";
import { download } from "../../store/opening/download";
import { openFiles } from "../../store/opening/files";
import { Button, ErrorText, Field } from "../../ui/fields/controls";
import { useAttempt } from "../../ui/use-attempt";

export default function LinkDialog(): ReactNode {
  const [address, setAddress] = useState("");
  const { attempt, isBusy, error } = useAttempt();
  const open = (): Promise<void> => attempt(async (signal) => openFiles([await download(address, signal)]));
  const footer = (
    <Button className="primary" disabled={isBusy || address.trim() === ""} onClick={open}>
      Download and open
    </Button>
  );
  return (
    <Dialog title="Open from a link" onClose={closeDialog} footer={footer}>
      <Field label="Address of a CSV file">
        {(named) => (
          <input
            type="url"
            maxLength={2000}
            placeholder="https://…"
            value={address}
            onChange={({ target }) => setAddress(target.value)}
            onKeyDown={({ key }) => key === "Enter" && open()}
            {...named}
          />
        )}
      </Field>
      <p className="muted">
        Your browser fetches the file straight from its host, which must let other sites read it. Links to a
        file on GitHub or Dropbox, and to a published Google Sheet, do.
      </p>
      <ErrorText>{error}</ErrorText>
    </Dialog>
  );
}
