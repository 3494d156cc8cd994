import { autosaver, notify } from "../store/page";
import "../ui/styles/tokens.css";
import "../ui/styles/base.css";
import "../ui/fields/controls.css";
import "../ui/styles/buttons.css";
import "../ui/fields/fields.css";
import "../ui/fields/slider.css";
import "../ui/overlays/floating.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { listenForShortcuts } from "./shortcuts";
import { listenForStageKeys } from "./stage-keys";
import { surviveTranslation } from "./translation";

createRoot(document.getElementById("root") as HTMLElement).render(<App />);
listenForShortcuts();
listenForStageKeys();
surviveTranslation(document.body);

/** Long enough for the first screen to have finished with the network. */
const OFFLINE_DELAY_MS = 800;
setTimeout(
  () => import("./updates").then(({ keepOffline }) => keepOffline(notify, autosaver.whenSaved)),
  OFFLINE_DELAY_MS,
);
