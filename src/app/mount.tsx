import "../ui/tokens.css";
import "../ui/base.css";
import "../ui/controls.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { listenForShortcuts } from "./shortcuts";

createRoot(document.getElementById("root") as HTMLElement).render(<App />);
listenForShortcuts();

/** Long enough for the first screen to have finished with the network and the processor. */
const OFFLINE_DELAY_MS = 800;
setTimeout(() => import("../store/offline").then(({ keepOffline }) => keepOffline()), OFFLINE_DELAY_MS);
