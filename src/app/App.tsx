import type { ReactNode } from "react";
import { Messages } from "../connected/Messages";
import { Brand } from "../panels/header/Header";
import { useProject } from "../store/page";
import { Guard } from "../ui/Guard";
import { Dialogs } from "./Dialogs";
import { Motion } from "./Motion";
import { Playground } from "./Playground";
import "./app.css";
import "./pictures.css";
import "./modes.css";

export function App(): ReactNode {
  const hasData = useProject(({ generation }) => generation > 0);
  return (
    <Motion>
      {hasData ? (
        <Playground />
      ) : (
        <header className="header">
          <Brand />
        </header>
      )}
      <Guard>
        <Dialogs />
      </Guard>
      <Messages />
    </Motion>
  );
}
