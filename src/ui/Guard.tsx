import { Component, type ReactNode } from "react";
import { messageOf } from "../worker/errors";
import { LinkButton } from "./fields/controls";

/** Keeps a fault in one part of the page from blanking the rest. */
export class Guard extends Component<{ children: ReactNode }, { fault: string | null }> {
  override state = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    return (
      <p className="error" role="alert">
        This part could not be shown ({this.state.fault}).{" "}
        <LinkButton onClick={() => this.setState({ fault: null })}>Try again</LinkButton>, or reload the page.
      </p>
    );
  }
}
