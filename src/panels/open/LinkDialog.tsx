import { type ReactNode, useState } from "react";
import { download } from "../../store/download";
import { openFiles } from "../../store/open";
import { closeDialog } from "../../store/view";
import { Button, ErrorText, Field } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useAttempt } from "../../ui/use-attempt";

export default function LinkDialog(): ReactNode {
  const [address, setAddress] = useState("");
  const { attempt, isBusy, error } = useAttempt();
  const open = (): Promise<void> => attempt(async () => openFiles([await download(address)]));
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
        Your browser fetches the file straight from its host, which must let other sites read it. GitHub’s
        “Raw” links do.
      </p>
      <ErrorText>{error}</ErrorText>
    </Dialog>
  );
}
