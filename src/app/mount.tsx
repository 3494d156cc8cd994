import { keeper, notify } from "../store/page";
import { whenResultsRest } from "../store/results/results";
import "../ui/tokens.css";
import "../ui/base.css";
import "../ui/controls.css";
import "../ui/buttons.css";
import "../ui/fields.css";
import "../ui/slider.css";
import "../ui/floating.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { listenForShortcuts } from "./shortcuts";
import { listenForStageKeys } from "./stage-keys";
import { surviveTranslation } from "./translation";

createRoot(document.getElementById("root") as HTMLElement).render(<App />);
listenForShortcuts();
listenForStageKeys();
surviveTranslation(document.body);

// Fetching the whole app for use offline would take frames from the opening race, or from a first drag.
whenResultsRest().then(async () => (await import("./updates")).keepOffline(notify, keeper.whenSaved));
