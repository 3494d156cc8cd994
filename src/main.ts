import { start } from "./store/start";

// The worker and the data get under way while the much larger interface is still loading.
start();
import("./app/mount");
