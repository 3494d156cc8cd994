import { X } from "lucide-react";
import type { ReactNode } from "react";
import { dismiss, useMessages } from "../store/page";
import { IconButton, LinkButton } from "../ui/fields/controls";
import "./messages.css";

/** Progress and notices. A dialog shows the progress itself, since all behind it is out of reach. */
export function Messages({ inDialog }: { inDialog?: boolean }): ReactNode {
  const { activities, notices } = useMessages();
  const activity = activities.at(-1);
  return (
    <div className="messages">
      {!inDialog &&
        notices.map(({ topic, tone, text, action }) => (
          <div key={topic} className={`message ${tone}-tone`} role={tone === "error" ? "alert" : "status"}>
            <p>{text}</p>
            {action && <LinkButton onClick={action.run}>{action.label}</LinkButton>}
            <IconButton icon={X} label="Dismiss" onClick={() => dismiss(topic)} />
          </div>
        ))}
      {activity && (
        <div className="message activity">
          <p>{activity.label}…</p>
          <progress aria-label={activity.label} value={activity.progress ?? undefined} />
          {activity.cancel && <LinkButton onClick={activity.cancel}>Cancel</LinkButton>}
        </div>
      )}
    </div>
  );
}
